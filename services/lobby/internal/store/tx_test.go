package store

import (
	"context"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/testkit/storetest"
)

// each runs a test on the embedded Redis and on the real one.
func each(t *testing.T, test func(*testing.T, *Store)) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, client *redisstore.Store) {
		s, err := Open(t.Context(), client)
		require.NoError(t, err)
		test(t, s)
	})
}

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
	each(t, func(t *testing.T, s *Store) {
		s.redis.AddHook(resender{})
		ctx, key := t.Context(), s.keys.shared("tally")
		require.NoError(t, s.transact(ctx, func(tx *Tx) error {
			tx.write("SET", key, tx.read(key)+"I")
			return nil
		}))
		require.Equal(t, "I", s.redis.Get(ctx, key).Val())

		for _, refused := range []bool{false, false, true} {
			wait, err := s.Allowances.Spend(ctx, "twice", "ann", time.Hour, 150*time.Minute)
			require.NoError(t, err)
			require.Equal(t, refused, wait > 0)
		}
	})
}

func TestAChangeIsDecidedAgainIfWhatItReadHasMoved(t *testing.T) {
	each(t, func(t *testing.T, s *Store) {
		ctx, read, written := t.Context(), s.keys.shared("read"), s.keys.shared("written")
		require.NoError(t, s.transact(ctx, func(tx *Tx) error {
			value := tx.read(read)
			require.NoError(t, s.redis.Set(ctx, read, "moved", 0).Err())
			tx.write("RPUSH", written, value)
			return nil
		}))
		require.Equal(t, []string{"moved"}, s.redis.LRange(ctx, written, 0, -1).Val())
	})
}

func TestAFailedReadCommitsNothing(t *testing.T) {
	each(t, func(t *testing.T, s *Store) {
		ctx, list, written := t.Context(), s.keys.shared("list"), s.keys.shared("written")
		require.NoError(t, s.redis.RPush(ctx, list, "not a string").Err())
		require.ErrorContains(t, s.transact(ctx, func(tx *Tx) error {
			tx.write("SET", written, tx.read(list)+tx.read(written))
			return nil
		}), "WRONGTYPE")
		require.Zero(t, s.redis.Exists(ctx, written).Val())
	})
}
