package table

import (
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/platform/role"
)

func TestAClockCountsOnlyTimeInWhichAPlayerCouldMove(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var draining atomic.Bool
		at := &table{game: newStory(t, 1).game, partition: &partition{store: store{redis: &redisstore.Store{}}}, service: &Service{env: role.Env{Draining: draining.Load}}}
		after := func(wait time.Duration, connected ...string) time.Time {
			time.Sleep(wait)
			at.watchers = nil
			for _, userID := range connected {
				at.watchers = append(at.watchers, &watcher{userID: userID})
			}
			return at.attended()
		}
		isNow := func(attended time.Time, why string) { require.WithinDuration(t, time.Now(), attended, 0, why) }

		require.Zero(t, after(0, "spectator"))
		first := after(time.Second, "spectator", "user-north")
		isNow(first, "the player came")
		require.Zero(t, after(time.Minute))
		require.Equal(t, first, after(rejoinGrace, "user-north"), "a stream reopened at once")
		after(time.Minute)
		isNow(after(2*rejoinGrace, "user-north"), "a stream reopened later")

		time.Sleep(time.Minute)
		require.NoError(t, at.partition.observe(t.Context(), 2*stalled, nil))
		isNow(at.attended(), "Redis stalled")
		time.Sleep(time.Second)
		require.Error(t, at.partition.observe(t.Context(), 0, errors.New("refused")))
		isNow(at.attended(), "Redis failed")
		failed := time.Now()
		time.Sleep(time.Second)
		require.NoError(t, at.partition.observe(t.Context(), 0, nil))
		require.WithinDuration(t, failed, at.attended(), 0, "Redis answered")
		time.Sleep(2 * frozen)
		require.NoError(t, at.partition.observe(t.Context(), 0, nil))
		isNow(at.attended(), "this process was frozen")

		draining.Store(true)
		require.Zero(t, at.attended())
	})
}
