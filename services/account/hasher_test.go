package account

import (
	"context"
	"math"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/require"
)

func testHasher(cost hashCost) *hasher {
	return newHasher(cost, newMetrics(prometheus.NewRegistry()))
}

func TestHashOfAnotherImplementation(t *testing.T) {
	t.Parallel()
	// From the reference implementation: printf 'shoot the moon' | argon2 sixteen-of-salt! -id -k 64 -t 3 -p 2
	const hash = "$argon2id$v=19$m=64,t=3,p=2$c2l4dGVlbi1vZi1zYWx0IQ$/ebAWIF0mQ7YO/J50hNwhEY/Or5unmHztq+r/xWeP/w"
	for password, want := range map[string]bool{"shoot the moon": true, "shoot the Moon": false} {
		ok, err := testHasher(weakCost).matches(t.Context(), password, hash)
		require.NoError(t, err)
		require.Equal(t, want, ok)
	}
}

func TestDamagedHashIsAnError(t *testing.T) {
	t.Parallel()
	for _, hash := range []string{"plain", "$argon2id$v=19$m=8,t=0,p=1$c2FsdA$c3Vt", "$argon2id$v=19$m=8,t=1,p=1$!$c3Vt"} {
		_, err := testHasher(weakCost).matches(t.Context(), "plain", hash)
		require.Error(t, err, hash)
	}
}

func TestHashesAtOnceFollowTheCoresAndTheMemoryLimit(t *testing.T) {
	t.Parallel()
	const mib, unlimited = 1 << 20, math.MaxInt64
	for _, c := range []struct {
		cores        int
		memory, want int64
	}{
		{1, unlimited, 1},
		{4, unlimited, 3},
		{64, unlimited, 8},
		{64, 768 * mib, 5},
		{64, 320 * mib, 2},
		{64, 64 * mib, 1},
	} {
		require.Equal(t, c.want, hashWorkers(c.cores, c.memory), "%d cores, %d MiB", c.cores, c.memory/mib)
	}
}

func TestEachHashHasItsOwnSalt(t *testing.T) {
	t.Parallel()
	h := testHasher(weakCost)
	first, err := h.hash(t.Context(), "shoot the moon")
	require.NoError(t, err)
	second, err := h.hash(t.Context(), "shoot the moon")
	require.NoError(t, err)
	require.NotEqual(t, first, second)
}

// onObserve is a histogram that calls a function, and so shows a test the moment at which a hash ends.
type onObserve struct {
	prometheus.Histogram
	do func()
}

func (o onObserve) Observe(float64) { o.do() }

func TestAHashHoldsItsWorkerUntilItEnds(t *testing.T) {
	t.Parallel()
	h, busy := testHasher(weakCost), 0
	h.metrics.hashSeconds = onObserve{do: func() { busy = len(h.running) }}
	_, err := h.hash(t.Context(), "shoot the moon")
	require.NoError(t, err)
	require.Equal(t, 1, busy)
	require.Empty(t, h.running)
}

func TestFullQueueRefusesAtOnceAndASlowOneInTime(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		h := testHasher(weakCost)
		for range cap(h.running) {
			h.running <- struct{}{}
		}
		results := make(chan error)
		for range cap(h.admitted) {
			go func() {
				_, err := h.hash(t.Context(), "waiting")
				results <- err
			}()
		}
		synctest.Wait()
		start := time.Now()
		_, err := h.hash(t.Context(), "one more")
		require.ErrorIs(t, err, errBusy)
		require.Zero(t, time.Since(start))
		for range cap(h.admitted) {
			require.ErrorIs(t, <-results, errBusy)
		}
		require.Equal(t, maxHashWait, time.Since(start))

		gone, hangUp := context.WithCancel(t.Context())
		hangUp()
		_, err = h.hash(gone, "hung up")
		require.ErrorIs(t, err, context.Canceled)

		<-h.running
		_, err = h.hash(t.Context(), "a worker is free")
		require.NoError(t, err)
		require.Empty(t, h.admitted)
	})
}

func BenchmarkPasswordCheck(b *testing.B) {
	h := testHasher(standardCost)
	hash, err := h.hash(b.Context(), "shoot the moon")
	require.NoError(b, err)
	for _, c := range [][2]string{{"wrong password", hash}, {"unknown name", ""}} {
		b.Run(c[0], func(b *testing.B) {
			for b.Loop() {
				_, _ = h.matches(b.Context(), "duck the queen", c[1])
			}
		})
	}
}
