// Package skewtest makes a test's process disagree with Redis about the time.
package skewtest

import (
	"context"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/redisstore"
)

// Shift puts Redis's clock ahead of this process's, as a store sees it. A test cannot set either clock.
func Shift(t testing.TB, store *redisstore.Store, ahead time.Duration) {
	t.Helper()
	store.AddHook(shift(ahead))
	require.NoError(t, store.ReadClock(t.Context()))
}

type shift time.Duration

func (shift) DialHook(next redis.DialHook) redis.DialHook { return next }

func (shift) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return next
}

func (s shift) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error {
		err := next(ctx, cmd)
		if reply, ok := cmd.(*redis.TimeCmd); ok {
			reply.SetVal(reply.Val().Add(time.Duration(s)))
		}
		return err
	}
}
