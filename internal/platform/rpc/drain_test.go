package rpc_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/rpc"
)

type idleExchange struct{ rpc.Exchange }

func (idleExchange) Abort(error) {}

func TestADrainHandsStreamsBackEvenly(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		streams     int
		within, gap time.Duration
	}{
		{10, 10 * time.Second, 2 * time.Millisecond}, // a few need not wait for the whole time
		{1000, time.Second, time.Millisecond},
		{10, 0, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			streams := rpc.NewStreams(auth.NewTrust(), 0)
			watch := rpc.Methods{{Streaming: true, Serve: func(ctx context.Context, _ rpc.Exchange) error {
				<-ctx.Done()
				return ctx.Err()
			}}}.With(rpc.Abortable, streams.Track)[0].Serve
			start, ended := time.Now(), make(chan time.Duration, c.streams)
			for range c.streams {
				go func() {
					if refusal.Draining.Matches(watch(t.Context(), idleExchange{})) {
						ended <- time.Since(start)
					}
				}()
			}
			synctest.Wait()
			streams.Drain(c.within)
			synctest.Wait()
			require.Len(t, ended, c.streams)
			for i := range c.streams {
				require.Equal(t, time.Duration(i)*c.gap, <-ended)
			}
			require.True(t, refusal.Draining.Matches(watch(t.Context(), idleExchange{})), "a new stream is turned away")
		})
	}
}
