package lobby_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

var untimed = &lobbyv1.OpenTableRequest{Untimed: true}

func TestSittingDownElsewhereSetsAnUntimedGameAside(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, bob, cat := s.three()
		played := sitAndDeal(nil, ann, cat)
		s.cancelGame(played)
		id, screen := sitAndDeal(untimed, ann), ann.watch(nil)
		waitingID, playingID := bob.open(nil).Id, sitAndDeal(&lobbyv1.OpenTableRequest{Unrated: true}, cat)
		for _, sitDown := range []func(){
			func() { ann.open(nil) },
			func() { ann.join(waitingID, "") },
			func() { ann.ok(ann.rematch(played)) },
			func() { ann.ok(ann.search(&lobbyv1.QuickMatchRequest{FillWithBots: true}).table()) },
			func() {
				ann.ok(ann.ask(playingID))
				cat.ok(cat.give(playingID, ann))
			},
		} {
			sitDown()
			other := ann.table("").Id
			screen.until(func() bool { return screen.SetAsideTable.Table.GetId() == id && screen.OwnTable.Table.GetId() == other })
			require.Empty(t, screen.SetAsideTable.Table.LeaverIds)
			refused(t, refusal.AlreadySeated)(ann.tryJoin(id, ""))
			ann.ok(ann.leave(other))
			require.Equal(t, playing, ann.join(id, "").State)
			screen.until(func() bool { return screen.SetAsideTable.Table == nil && screen.OwnTable.Table.GetId() == id })
		}

		search := ann.search(nil)
		require.NotNil(t, search.last.GetProgress())
		require.Equal(t, id, ann.table("").Id, "only a table sets it aside, not a search")
		search.hangUp()

		ann.open(nil)
		ann.ok(ann.Lobby.JoinTable(t.Context(), &lobbyv1.JoinTableRequest{TableId: id, LeaveWaitingTable: true}))
		ann.open(nil)
		ann.ok(ann.leave(id))
		require.Equal(t, finished, bob.table(id).State)
		require.Equal(t, waiting, ann.table("").State)
	})
}

func TestNobodyGetsTwoUntimedGames(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, s *apptest.Server) {
		ann, bob, _ := three(t, s)
		played := sitAndDeal(untimed, ann)
		cancelGame(t, s, played)
		cancelled := apptest.Sit(t, untimed, ann.Player)
		cancelGame(t, s, cancelled)
		id := sitAndDeal(untimed, ann)
		secondGame := func(_ any, err error) {
			t.Helper()
			apptest.Refused(t, err, refusal.GameSetAside)
			require.Equal(t, id, refusal.Info(err).Metadata["table_id"])
		}
		secondGame(ann.Lobby.OpenTable(t.Context(), untimed))
		secondGame(ann.rematch(played))
		secondGame(ann.tryJoin(cancelled, ""))
		require.Equal(t, id, ann.table("").Id)

		inherited := ann.join(bob.open(untimed).Id, "").Id
		bob.ok(bob.leave(inherited))
		ann.ok(ann.addBot(inherited))
		ann.ok(ann.addBot(inherited))
		secondGame(ann.addBot(inherited))

		operator := clusterv1.NewLobbyServiceClient(s.Operator(t, "lobby"))
		ann.ok(operator.FreeSeat(t.Context(), &clusterv1.FreeSeatRequest{UserId: ann.ID}))
		require.Equal(t, []string{ann.ID}, bob.table(id).LeaverIds)
		apptest.Sit(t, untimed, ann.Player)
	})
}

func TestAnUntimedGameIsNotListedOrWaitedFor(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann := s.register("ann")
		id := sitAndDeal(untimed, ann)
		require.Empty(t, ann.listed())
		stopped, err := s.env.Lobby.SetNewGames(t.Context(), &clusterv1.SetNewGamesRequest{Stopped: true})
		require.NoError(t, err)
		require.Zero(t, stopped.PlayingCount)
		untilMetric(t, s, `corazones_tables{state="untimed"} 1`)

		time.Sleep(5 * time.Second)
		next, err := s.env.Redis.ZScore(t.Context(), s.env.Redis.Key("{lobby}:checks:untimed"), id).Result()
		require.NoError(t, err)
		require.Greater(t, time.Until(time.UnixMilli(int64(next))), 10*time.Minute)
	})
}
