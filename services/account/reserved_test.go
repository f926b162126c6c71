package account

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNamesThatPassForUsAreReserved(t *testing.T) {
	t.Parallel()
	for name := range strings.FieldsSeq(`
		admin ADMIN Admin1 admin_007 admin٣ 007admin a.d.m.i.n _admin_ adm1n ADMlN adrnin 4dm1n аdmin Ádmin ana_admin Admin-Ana TheAdmin
		Corazones C0raz0nes Corazónes corazones2026 CorazonesTeam corazones.support Equipo_Corazones СORAZONES
		mod M0D Moderator moderadora staff System SYSTEM-1 syst3m server root operator Soporte Διαχειριστής ΔΙΑΧΕΙΡΙΣΤΗΣ Σύστημα
		bot ВОТ Easy_bot expertbot2 Bot-fácil botfacil Ευκολο.μποτ Mistral M1stral Sirocc0 Sirocc01 ZEPHYR OΣTPIA Deleted_player`) {
		assert.True(t, isReserved(name), name)
	}
}

func TestNamesThatOnlyContainAReservedWordAreFree(t *testing.T) {
	t.Parallel()
	for name := range strings.FieldsSeq(`
		badminton Abbot Modesto model Moda robot Botero both boot Stafford Rooter observer supporter ecosystem Administrivia admiral
		solar_system rey_de_corazones Corazón Gabriela.Mistral Zephyrine my_bot bot1 bot-22 host easy expert hearts team 007 Μποτσαρης`) {
		assert.False(t, isReserved(name), name)
	}
}

func TestEveryNameThatTheClientGivesIsReserved(t *testing.T) {
	t.Parallel()
	files, err := filepath.Glob("../gateway/web/src/i18n/*/shell.ts")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		lines := regexp.MustCompile(`(?m)^ *(winds|botOfLevel|deletedPlayer):.*`).FindAllString(string(source), -1)
		require.Len(t, lines, 3, file)
		for _, quoted := range regexp.MustCompile(`"(.+?)"`).FindAllStringSubmatch(strings.Join(lines, ""), -1) {
			assert.True(t, isReserved(strings.ReplaceAll(quoted[1], " ", "_")), "add %s to reserved.go", quoted[0])
		}
	}
}
