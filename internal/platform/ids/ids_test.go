package ids_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/ids"
)

func TestOnlyWhatNewCouldMakeIsValid(t *testing.T) {
	t.Parallel()
	id := ids.New()
	require.True(t, ids.Valid(id), id)
	for _, other := range []string{"", id[1:], id + "a", "A" + id[1:], "{" + id[1:], "1" + id[1:], "é" + id[2:]} {
		require.False(t, ids.Valid(other), other)
	}
}

func TestACodeSurvivesTyping(t *testing.T) {
	t.Parallel()
	for range 100 {
		code := ids.NewCode()
		require.Regexp(t, `^[2-9A-HJKMNP-TV-Z]{8}$`, code)
		require.Equal(t, code, ids.TidyCode("\u200E "+strings.ToLower(code[:4])+"–"+code[4:]+"\n"))
	}
	require.Equal(t, "AB23", ids.TidyCode("ａｂ２３"))
}
