package account

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
)

func TestARushIsSpreadOverASecondAtMost(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		var r rush
		start, waited, hashed := time.Now(), make(chan time.Duration), make(chan struct{})
		for range 600 {
			go func() {
				defer r.enter(t.Context())()
				waited <- time.Since(start)
				<-hashed
			}()
		}
		synctest.Wait()
		gone, hangUp := context.WithCancel(t.Context())
		hangUp()
		r.enter(gone)()
		require.Zero(t, time.Since(start))

		var waits []time.Duration
		for range 600 {
			waits = append(waits, <-waited)
		}
		require.Subset(t, waits, []time.Duration{0, 2 * time.Millisecond, 4 * time.Millisecond})
		require.Equal(t, time.Second, slices.Max(waits))
		require.Less(t, waits[len(waits)-2], time.Second, "the last hundred come together")

		close(hashed)
		synctest.Wait()
		r.enter(t.Context())()
		require.Equal(t, time.Second, time.Since(start), "a call that comes alone waits")
	})
}
