package client_test

import (
	"context"
	"net"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/pkg/client"
)

// playWhole plays a game, and checks that its stream was one snapshot and then every card once.
func playWhole(t *testing.T, c *client.Client, tableID string, beforePlay func(count int)) (plays int) {
	t.Helper()
	var snapshots, cards, hands int
	var cut []byte
	result, err := c.Play(patient(t), tableID, client.Strategy{
		Play: func(choices []*gamev1.Card) *gamev1.Card {
			plays++
			beforePlay(plays)
			return choices[len(choices)-1]
		},
		See: func(message *tablev1.WatchTableResponse) {
			if message.GetSnapshot() != nil {
				snapshots++
			}
			for _, event := range message.GetUpdate().GetEvents() {
				switch kind := event.GetKind().(type) {
				case *tablev1.Event_PlayerReady:
					cut = kind.PlayerReady.GetCut()
				case *tablev1.Event_CardPlayed:
					cards++
				case *tablev1.Event_HandScored:
					hands++
				}
			}
		},
	})
	require.NoError(t, err)
	require.Equal(t, gamev1.EndReason_END_REASON_FINISHED, result.GetReason())
	require.Equal(t, []int{1, 52 * hands, 13 * hands}, []int{snapshots, cards, plays})
	require.Len(t, cut, 32)
	require.NotEqual(t, make([]byte, 32), cut)
	return plays
}

func TestAGameGoesOnAfterTheServerRestarts(t *testing.T) {
	t.Parallel()
	dataDir := "--data-dir=" + apptest.DataDir(t)
	var server atomic.Pointer[apptest.Server]
	server.Store(apptest.Start(t, dataDir))
	c := register(t, "127.0.0.1:1", grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "tcp", server.Load().GRPC)
	}))
	playWhole(t, c, sit(t, c), func(count int) {
		if count == 5 {
			server.Load().Stop()
			server.Store(apptest.Start(t, dataDir))
		}
	})
}

func TestAMoveWhoseReplyIsLostCountsOnce(t *testing.T) {
	t.Parallel()
	w := &wire{lose: func(method string, try int) bool { return method != "Register" && try == 1 }}
	c := register(t, apptest.Start(t).GRPC, w.option())
	plays := playWhole(t, c, sit(t, c), func(int) {})
	require.Equal(t, plays+1, w.count("PlayCard"))
	require.Equal(t, 2, w.count("Ready"))
}

func TestAGameGoesOnAfterTheTokenExpires(t *testing.T) {
	t.Parallel()
	server, w := apptest.Start(t), &wire{}
	c := register(t, server.GRPC, w.option())
	tableID := sit(t, c)
	playWhole(t, c, tableID, func(count int) {
		if count == 5 {
			expireToken(t, server, c)
		}
	})
	require.Equal(t, 1, w.count("Refresh"))

	result, err := c.Play(patient(t), tableID, client.Strategy{})
	require.NoError(t, err)
	require.Len(t, result.GetStandings(), 4, "a game that is over still has its result")
}

func TestPlayReturnsAnIllegalMove(t *testing.T) {
	t.Parallel()
	c := register(t, apptest.Start(t).GRPC)
	_, err := c.Play(patient(t), sit(t, c), client.Strategy{Pass: func(choices []*gamev1.Card) []*gamev1.Card { return choices[:2] }})
	require.Equal(t, "BAD_CARD", client.Reason(err))

	_, err = c.Play(patient(t), "nowhere", client.Strategy{})
	require.Equal(t, "NO_SUCH_TABLE", client.Reason(err))
}

func TestACallThatCouldActTwiceIsNotRetried(t *testing.T) {
	t.Parallel()
	w := &wire{lose: func(method string, try int) bool { return try == 1 && (method == "AddBot" || method == "SendChat") }}
	c := register(t, apptest.Start(t).GRPC, w.option())
	opened, err := c.Lobby.OpenTable(t.Context(), &lobbyv1.OpenTableRequest{})
	require.NoError(t, err)
	_, err = c.Lobby.AddBot(t.Context(), &lobbyv1.AddBotRequest{TableId: opened.GetTable().GetId()})
	require.Equal(t, codes.Unavailable, status.Code(err))
	_, err = c.Lobby.SendChat(t.Context(), &lobbyv1.SendChatRequest{Text: "hola"})
	require.Equal(t, codes.Unavailable, status.Code(err))

	own, err := c.Lobby.GetTable(t.Context(), &lobbyv1.GetTableRequest{})
	require.NoError(t, err)
	require.Len(t, own.GetTable().GetPlayers(), 2)
}

func TestQuickMatchReturnsTheSeatThatThePlayerHas(t *testing.T) {
	t.Parallel()
	c := register(t, apptest.Start(t).GRPC)
	tableID := sit(t, c)
	_, err := c.Lobby.OpenTable(t.Context(), &lobbyv1.OpenTableRequest{})
	require.Equal(t, "ALREADY_SEATED", client.Reason(err))
	require.Equal(t, tableID, client.Metadata(err)["table_id"])

	table, err := c.QuickMatch(patient(t), &lobbyv1.QuickMatchRequest{})
	require.NoError(t, err)
	require.Equal(t, tableID, table.GetId())
}
