package gamelog

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/testkit/storetest"
)

func TestAnotherNumberOfPartitionsIsRefused(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, redis *redisstore.Store) {
		open := func(partitions int) error {
			_, err := Open(t.Context(), redis, partitions)
			return err
		}
		require.NoError(t, open(32))
		require.NoError(t, open(32))
		require.ErrorContains(t, open(16), "--table-partitions 32")
	})
}

func TestWhatCountsAsAnOutage(t *testing.T) {
	var o outages
	now := time.UnixMilli(1_700_000_000_000)
	isOutage := func(ctx context.Context, gap, took time.Duration, err error) bool {
		now = now.Add(gap + took)
		o.observe(ctx, now, took, err)
		return o.lastOutage.Load() == now.UnixMilli()
	}
	ctx := t.Context()
	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	require.False(t, isOutage(ctx, 0, time.Millisecond, nil))
	require.True(t, isOutage(ctx, 0, 1500*time.Millisecond, nil), "Redis stalled")
	require.True(t, isOutage(ctx, time.Second, 0, errors.New("refused")), "Redis failed")
	require.False(t, isOutage(ctx, time.Second, 0, nil), "Redis answered")
	require.False(t, isOutage(cancelled, time.Second, 0, context.Canceled), "a caller gave up")
	require.True(t, isOutage(ctx, 4*time.Second, 0, nil), "this process was suspended")
}

func TestALogIsKeptUntilEveryToldRoleHasConfirmedIt(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, redis *redisstore.Store) {
		ctx, g := t.Context(), readSample(t)
		s, err := Open(ctx, redis, 1)
		require.NoError(t, err)
		tableID, told := g[0].Setup.GetTableId(), g[0].Setup.GetToldRoles()
		require.Len(t, told, 3)
		for _, step := range g {
			committed, err := s.Commit(ctx, tableID, step)
			require.NoError(t, err)
			require.True(t, committed)
		}
		for _, role := range told {
			require.Negative(t, redis.PTTL(ctx, s.partitions[0].log(tableID)).Val(), role)
			require.NoError(t, s.Confirm(ctx, tableID, role, told))
		}
		require.Positive(t, redis.PTTL(ctx, s.partitions[0].log(tableID)).Val())
		require.Len(t, redis.Keys(ctx, redis.Key("table:{t0}:*")).Val(), 1)
	})
}
