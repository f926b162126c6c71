package table_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

func TestThreeFinishWhenOneStopsAnswering(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		players := apptest.Players(t, server.GRPC, names...)
		tableID := start(t, server, 5*time.Second, "", players...)
		var quitter apptest.Transcript
		var quitting errgroup.Group
		quitting.Go(func() (err error) {
			quitter, err = players[0].Play(t.Context(), tableID, func(m *tablev1.WatchTableResponse) bool { return m.GetSnapshot() != nil })
			return err
		})
		result := apptest.Finish(t, tableID, players[1:]...)[0].Result()
		require.NoError(t, quitting.Wait())

		require.True(t, result.GetRated())
		for i, standing := range result.GetStandings() {
			require.Equal(t, i == 0, standing.GetForfeited())
			require.Equal(t, i == 0, standing.GetPlace() == 4)
		}
		var asked []tablev1.Action
		var turn string
		for _, message := range quitter {
			// A prompt comes again if a slow Redis renews its deadline.
			if prompt := message.GetPrompt(); prompt != nil && prompt.GetTurn() != turn {
				asked, turn = append(asked, prompt.GetAction()), prompt.GetTurn()
			}
		}
		require.Equal(t, []tablev1.Action{
			tablev1.Action_ACTION_READY, tablev1.Action_ACTION_PASS, tablev1.Action_ACTION_PLAY, tablev1.Action_ACTION_READY,
		}, asked)
	})
}

func TestAGameWaitsForAPlayerWhoIsNotConnected(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		players := apptest.Players(t, server.GRPC, "player", "onlooker")
		tableID := start(t, server, time.Second, "", players[0])
		onlooker := watchAll(t, tableID, players[1])[0]
		for clock := onlooker.last().GetSnapshot().GetClock(); clock.GetAbandonTime() == nil; {
			clock = onlooker.next().GetUpdate().GetClock()
		}
		require.Empty(t, onlooker.seen.Events(), "a spectator runs no clock")

		back := watchAll(t, tableID, players[0])[0]
		require.NotNil(t, back.last().GetPrompt().GetDeadline())
		require.Equal(t, gamev1.Seat_SEAT_NORTH, await(back, (*tablev1.Event).GetSeatChanged).GetSeat(), "now it runs, and out")
		require.Equal(t, tablev1.Action_ACTION_READY, back.last().GetPrompt().GetAction())
		back.answer(back.last().GetPrompt())
		require.Equal(t, tablev1.SeatStatus_SEAT_STATUS_PRESENT, await(back, (*tablev1.Event).GetSeatChanged).GetStatus())
	})
}
