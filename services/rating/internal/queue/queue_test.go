package queue_test

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	"github.com/corazones-online/corazones/pkg/client"
	"github.com/corazones-online/corazones/services/rating/internal/queue"
)

const moveTime, handMoves = 20 * time.Millisecond, 10

// fixture is a queue on a clock of its own, whose work is only the passing of time.
type fixture struct {
	*queue.Queue
	t     *testing.T
	stop  func()
	moves atomic.Int64
	games int
}

func onCores(t *testing.T, cores int, test func(*testing.T, *fixture)) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		var running sync.WaitGroup
		f := &fixture{Queue: queue.New(cores, prometheus.NewRegistry()), t: t, stop: func() { cancel(); running.Wait() }}
		running.Go(func() { f.Run(ctx) })
		defer f.stop()
		test(t, f)
	})
}

func (f *fixture) join(tableID, owner string, hands int) (*queue.Job, error) {
	return f.Join(queue.Key{TableID: tableID}, owner, hands, func(ctx context.Context, progress func(float64)) (*ratingv1.Review, error) {
		for i := range hands * handMoves {
			if progress(float64(i) / float64(hands*handMoves)); ctx.Err() != nil {
				return nil, ctx.Err()
			}
			time.Sleep(moveTime)
			f.moves.Add(1)
		}
		progress(1)
		return new(ratingv1.Review), nil
	})
}

// ask starts so many reviews of new games, and returns the last.
func (f *fixture) ask(owner string, reviews, hands int) (job *queue.Job) {
	for range reviews {
		var err error
		f.games++
		job, err = f.join(fmt.Sprint(f.games), owner, hands)
		require.NoError(f.t, err)
	}
	return job
}

func (f *fixture) timeFor(job *queue.Job) time.Duration {
	start := time.Now()
	_, err := job.Result()
	require.NoError(f.t, err)
	return time.Since(start)
}

func TestReviewsGetAQuarterOfTheCores(t *testing.T) {
	for _, cores := range []int{1, 2, 4, 6, 16} {
		onCores(t, cores, func(t *testing.T, f *fixture) {
			for owner := range 16 {
				f.ask(fmt.Sprint(owner), 1, 100)
			}
			time.Sleep(10 * time.Second)
			before := f.moves.Load()
			time.Sleep(20 * time.Second)
			require.InEpsilon(t, float64(cores)/4, float64(f.moves.Load()-before)*moveTime.Seconds()/20, .06, "%d cores", cores)
		})
	}
}

func TestALoneReviewHardlyRests(t *testing.T) {
	onCores(t, 1, func(t *testing.T, f *fixture) {
		require.Less(t, f.timeFor(f.ask("ana", 1, 6)), 6*handMoves*moveTime*11/10)
	})
}

func TestCallersShareOneJob(t *testing.T) {
	onCores(t, 2, func(t *testing.T, f *fixture) {
		f.ask("busy", 5, 40)
		first, err := f.join("shared", "busy", 2)
		require.NoError(t, err)
		again, err := f.join("shared", "busy", 2)
		require.NoError(t, err, "at the owner's bound")
		other, err := f.join("shared", "ana", 2)
		require.NoError(t, err)
		require.Same(t, first, again)
		require.Same(t, first, other)
		require.Less(t, f.timeFor(other), 2*time.Second, "it leaves the first caller's backlog")
	})
}

func TestLongGamesHoldUpNeitherShortOnesNorTries(t *testing.T) {
	onCores(t, 2, func(t *testing.T, f *fixture) {
		backlog := f.ask("greedy", 6, 40)
		f.ask("", 6, 40)
		time.Sleep(5 * time.Second)

		start := time.Now()
		require.NoError(t, f.Try(t.Context(), "ana", func() {}))
		require.Less(t, time.Since(start), 5*moveTime)
		require.Less(t, f.timeFor(f.ask("ana", 4, 5)), 10*time.Second)
		require.Zero(t, backlog.Progress())
	})
}

func TestShortGamesDoNotHoldUpALongOneForEver(t *testing.T) {
	onCores(t, 2, func(t *testing.T, f *fixture) {
		long, next := f.ask("ana", 1, 10), f.ask("0", 1, 1)
		for i := 1; long.Progress() < 1; i++ {
			require.Less(t, i, 100)
			last := next
			next = f.ask(fmt.Sprint(i), 1, 1)
			f.timeFor(last)
		}
	})
}

func TestARefusalSaysWhenThereWillBeRoom(t *testing.T) {
	for name, fill := range map[string]func(*fixture){
		"the owner's bound": func(f *fixture) { f.ask("ana", 6, 10) },
		"the shared half":   func(f *fixture) { f.ask("a", 6, 10); f.ask("b", 6, 10); f.ask("c", 4, 10); f.ask("ana", 1, 10) },
		"the whole queue": func(f *fixture) {
			for owner := range 32 {
				f.ask(fmt.Sprint(owner), 1, 10)
			}
		},
	} {
		onCores(t, 2, func(t *testing.T, f *fixture) {
			f.timeFor(f.ask("earlier", 1, 20)) // which uses up the burst
			fill(f)
			_, err := f.join("one more", "ana", 1)
			require.True(t, refusal.TooManyReviews.Matches(err), name)
			wait := client.RetryAfter(err)
			time.Sleep(wait * 9 / 10)
			_, err = f.join("one more", "ana", 1)
			require.Error(t, err, name)
			time.Sleep(wait * 2 / 10)
			_, err = f.join("one more", "ana", 1)
			require.NoError(t, err, name)
		})
	}
}

func TestTriesAreBoundedAndLeaveReviewsTheirTurns(t *testing.T) {
	onCores(t, 2, func(t *testing.T, f *fixture) {
		f.ask("reader", 1, 10)
		var tries sync.WaitGroup
		for owner := range 8 {
			for range 2 {
				tries.Go(func() {
					assert.NoError(t, f.Try(t.Context(), fmt.Sprint(owner), func() { time.Sleep(moveTime) }))
				})
			}
			synctest.Wait()
			err := f.Try(t.Context(), fmt.Sprint(owner), func() {})
			require.True(t, refusal.TooManyReviews.Matches(err))
			require.Positive(t, client.RetryAfter(err))
		}
		require.True(t, refusal.TooManyReviews.Matches(f.Try(t.Context(), "ana", func() {})))
		tries.Wait()
		require.GreaterOrEqual(t, f.moves.Load(), int64(14))
		require.NoError(t, f.Try(t.Context(), "0", func() {}))
	})
}

func TestWorkEndsWithTheQueueAndAPanicEndsOnlyItsJob(t *testing.T) {
	onCores(t, 2, func(t *testing.T, f *fixture) {
		broken, err := f.Join(queue.Key{}, "ana", 1, func(_ context.Context, progress func(float64)) (*ratingv1.Review, error) {
			progress(0)
			panic("a bug")
		})
		require.NoError(t, err)
		_, err = broken.Result()
		require.ErrorContains(t, err, "a bug")

		running, waiting := f.ask("ana", 1, 40), f.ask("ana", 1, 40)
		time.Sleep(time.Second)
		require.Positive(t, running.Progress())
		f.stop()
		_, runningErr := running.Result()
		_, waitingErr := waiting.Result()
		_, lateErr := f.join("late", "ana", 1)
		for _, err := range []error{runningErr, waitingErr, lateErr} {
			require.True(t, refusal.Draining.Matches(err), err)
		}
	})
}
