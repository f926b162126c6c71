package lobby

import (
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// The lobby's chores read stored values too, and a panic there would end the process.
func FuzzStoredTable(f *testing.F) {
	settings, err := readSettings("main", &lobbyv1.OpenTableRequest{Private: true})
	require.NoError(f, err)
	seed := &table{&storedv1.LobbyTable{Version: formatVersion, Id: "table", Settings: settings, State: waiting, Code: "22222222"}}
	for _, player := range []*gamev1.Player{{UserId: "ann"}, newBot(gamev1.BotLevel_BOT_LEVEL_EASY, anySeat), {UserId: "bob"}} {
		require.NoError(f, seed.sit(player, 1))
		f.Add(encode(seed.LobbyTable))
	}
	seed.Invitations, seed.LeftIds = []*storedv1.TableInvitation{{UserId: "cat", RematchOf: "old"}}, []string{"bob"}
	f.Add(encode(seed.LobbyTable))
	f.Add(encode(&storedv1.LobbyTable{Version: formatVersion + 1}))

	f.Fuzz(func(t *testing.T, value string) {
		stored, err := decodeTable(value)
		if stored == nil {
			require.Equal(t, value != "", err != nil)
			return
		}
		require.LessOrEqual(t, stored.Version, uint32(formatVersion))
		require.Empty(t, stored.view("").Code)
		require.False(t, stored.listed() && stored.Settings.GetPrivate())
		if stored.invite(&storedv1.TableInvitation{UserId: "cat", Sender: &lobbyv1.Person{UserId: "ann"}}) == nil {
			require.NotNil(t, stored.invitation("cat"))
		}
		if stored.join(&gamev1.Player{UserId: "cat"}, 2) == nil {
			require.Contains(t, stored.people(), "cat")
			stored.vacate(stored.seatOf("cat"))
		}
		again := new(storedv1.LobbyTable)
		require.NoError(t, decode(encode(stored.LobbyTable), again))
		require.True(t, proto.Equal(stored.LobbyTable, again))
	})
}
