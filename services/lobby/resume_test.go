package lobby_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// next reads the stream's next report.
func (s *search) next(t *testing.T) *lobbyv1.MatchProgress {
	t.Helper()
	response, err := s.stream.Recv()
	require.NoError(t, err)
	return response.GetProgress()
}

// leave ends a user's only stream, and waits until the server has taken them out of the queue.
func (s *search) leave(t *testing.T, server *apptest.Server) {
	t.Helper()
	s.hangUp()
	redis := redisOf(t, server)
	eventually(t, "the queue is empty", func() bool {
		count, err := redis.ZCard(t.Context(), redis.Key("{lobby}:queue")).Result()
		return err == nil && count == 0
	})
}

// requireFresh checks that a new search has waited no longer than its own stream.
func (p person) requireFresh() {
	p.t.Helper()
	opened := time.Now()
	s := p.search(nil)
	defer s.hangUp()
	require.NoError(p.t, s.err)
	require.LessOrEqual(p.t, s.last.GetProgress().Waited.AsDuration(), time.Since(opened)+time.Millisecond)
}

func TestASearchContinuesOnAnotherReplica(t *testing.T) {
	t.Parallel()
	a, b := replicas(t, "--match-bot-wait=1h")
	ann := register(t, a, "ann")
	first := ann.search(nil)
	before := first.next(t)
	first.leave(t, a)

	second := ann.at(b).search(&lobbyv1.QuickMatchRequest{FillWithBots: true})
	after := second.last.GetProgress()
	require.GreaterOrEqual(t, after.Waited.AsDuration(), before.Waited.AsDuration())
	require.GreaterOrEqual(t, after.RatingRange, before.RatingRange)
	require.LessOrEqual(t, after.BotsIn.AsDuration(), time.Hour-before.Waited.AsDuration(), "the new request applies")

	// The server may hear of a new stream before it hears that the old one has ended.
	third := ann.at(b).search(nil)
	require.GreaterOrEqual(t, third.last.GetProgress().Waited.AsDuration(), after.Waited.AsDuration())
	require.Nil(t, third.last.GetProgress().BotsIn)
}

func TestStreamsThatAreEachTooShortStillGetBots(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, s *apptest.Server) {
		ann := register(t, s, "ann")
		eventually(t, "ann has a table", func() bool {
			search := ann.search(&lobbyv1.QuickMatchRequest{FillWithBots: true})
			defer time.AfterFunc(time.Second, search.hangUp).Stop()
			_, _ = search.table() // cut or seated, which the next call tells
			_, err := ann.get("", "")
			return err == nil
		})
	}, "--match-bot-wait=3s")
}

func TestTimeOutOfTheQueueShortensNoPenalty(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t, apptest.RealStores(t)...)
	ann, bob, _ := three(t, s)
	for range 3 {
		id := apptest.Sit(t, nil, ann.Player, bob.Player)
		ann.ok(ann.leave(id))
		cancelGame(t, s, id)
	}
	opened := time.Now()
	first := ann.search(nil)
	before := first.next(t)
	first.leave(t, s)
	left := time.Now()
	bob.search(nil).next(t) // time passes

	away := time.Since(left)
	after := ann.search(nil).last.GetProgress()
	require.LessOrEqual(t, after.Penalty.AsDuration(), before.Penalty.AsDuration(), "what was served stays served")
	require.GreaterOrEqual(t, after.Penalty.AsDuration(), time.Minute-(time.Since(opened)-away)-2*time.Millisecond)
}

func TestASearchAfterASeatStartsAfresh(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t, append(apptest.RealStores(t), "--match-bot-wait=1s")...)
	ann := register(t, s, "ann")
	table, err := ann.search(&lobbyv1.QuickMatchRequest{FillWithBots: true}).table()
	require.NoError(t, err)
	ann.ok(ann.leave(table.Id))
	ann.requireFresh()

	cut := ann.search(nil)
	cut.next(t)
	cut.leave(t, s)
	ann.ok(ann.leave(ann.open(nil).Id))
	ann.requireFresh()
}

func TestASearchMuchLaterStartsAfresh(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann := s.register("ann")
		cancelled := ann.search(nil)
		waited := cancelled.next(t).Waited.AsDuration()
		cancelled.hangUp()
		time.Sleep(28 * time.Second)
		continued := ann.search(nil)
		require.Equal(t, waited, continued.last.GetProgress().Waited.AsDuration())

		continued.hangUp()
		time.Sleep(32 * time.Second)
		ann.requireFresh()
	})
}
