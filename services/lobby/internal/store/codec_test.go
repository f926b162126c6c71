package store

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/format"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
)

func TestValuesAreWrittenInTheLowestFormatThatSaysThem(t *testing.T) {
	for _, message := range []versioned{&storedv1.LobbyTable{Version: format.Latest}, &storedv1.MatchTicket{}, &storedv1.ChatLine{}} {
		value, err := proto.Marshal(message)
		require.NoError(t, err)
		require.NoError(t, decode(string(value), message))
		require.NoError(t, decode(encode(message), message))
		require.EqualValues(t, 1, message.GetVersion())
	}
}

// The lobby's chores read stored values too, and a panic there would end the process.
func FuzzStoredTable(f *testing.F) {
	settings, err := seating.ReadSettings("main", &lobbyv1.OpenTableRequest{Private: true})
	require.NoError(f, err)
	ann, cat, now := &lobbyv1.Person{UserId: "ann"}, &lobbyv1.Person{UserId: "cat"}, time.UnixMilli(1)
	seed := seating.NewTable("table", "22222222", settings, now)
	add := func(err error) {
		require.NoError(f, err)
		f.Add(encode(seed.LobbyTable))
	}
	add(seed.Join(ann, seating.NoSeat, now))
	add(seed.AddBot("ann", gamev1.BotLevel_BOT_LEVEL_EASY, seating.NoSeat, now))
	add(seed.Join(&lobbyv1.Person{UserId: "bob"}, seating.NoSeat, now))
	seed.Invitations, seed.LeftIds = []*storedv1.TableInvitation{{UserId: "cat", RematchOf: "old"}}, []string{"bob"}
	add(nil)
	newer, err := proto.Marshal(&storedv1.LobbyTable{Version: format.Latest + 1})
	require.NoError(f, err)
	f.Add(string(newer))

	f.Fuzz(func(t *testing.T, value string) {
		stored, err := decodeTable(value)
		if stored == nil {
			require.Equal(t, value != "", err != nil)
			return
		}
		require.LessOrEqual(t, stored.Version, uint32(format.Latest))
		require.Empty(t, stored.View("").Code)
		require.False(t, stored.Listed() && stored.Settings.GetPrivate())
		if stored.Invite(ann, cat, nil, now) == nil && !stored.Keeps("cat") {
			require.NotNil(t, stored.Invitation("cat"))
		}
		if stored.Join(cat, seating.NoSeat, now) == nil {
			require.Contains(t, stored.Members(), "cat")
			require.NoError(t, stored.Leave("cat"))
		}
		again := new(storedv1.LobbyTable)
		require.NoError(t, decode(encode(stored.LobbyTable), again))
		require.True(t, proto.Equal(stored.LobbyTable, again))
	})
}
