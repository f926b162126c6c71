package lobby

import (
	"context"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/role"
	"github.com/corazones-online/corazones/internal/testkit/storetest"
)

// resender sends every script twice and keeps the second reply, as the client does when a reply is lost.
type resender struct{}

func (resender) DialHook(next redis.DialHook) redis.DialHook { return next }

func (resender) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return next
}

func (resender) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error {
		if err := next(ctx, cmd); err != nil || cmd.Name() != "eval" && cmd.Name() != "evalsha" {
			return err
		}
		return next(ctx, cmd)
	}
}

func TestAResentScriptCountsOnce(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, client *redisstore.Store) {
		client.AddHook(resender{})
		s, ctx := &Service{env: role.Env{RateLimit: true}, store: newStore(client, 1)}, t.Context()
		key := s.store.keys.shared("tally")
		require.NoError(t, s.store.transact(ctx, func(tx *txn) error {
			tally, err := tx.get(key)
			tx.do("SET", key, tally+"I")
			return err
		}))
		require.Equal(t, "I", client.Get(ctx, key).Val())

		twice := limit{"twice", "calls", 2, time.Hour}
		require.NoError(t, s.spend(ctx, twice, "ann", 1))
		require.NoError(t, s.spend(ctx, twice, "ann", 1))
		require.True(t, refusal.RateLimited.Matches(s.spend(ctx, twice, "ann", 1)))
	})
}

func TestAChangeIsDecidedAgainIfWhatItReadHasMoved(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, client *redisstore.Store) {
		s, ctx := newStore(client, 1), t.Context()
		read, written := s.keys.shared("read"), s.keys.shared("written")
		require.NoError(t, s.transact(ctx, func(tx *txn) error {
			value, err := tx.get(read)
			require.NoError(t, client.Set(ctx, read, "moved", 0).Err())
			tx.do("RPUSH", written, value)
			return err
		}))
		require.Equal(t, []string{"moved"}, client.LRange(ctx, written, 0, -1).Val())
	})
}
