package embeddedredis_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/refusal"
)

// tooLarge needs pages of its own.
var tooLarge = strings.Repeat("x", 1<<16)

func randomCommand(random *rand.Rand) []any {
	pick := func(from ...any) any { return from[random.IntN(len(from))] }
	key := func() any { return pick("a", "b", "", "\x00\xff") }
	text := func() any { return pick("", "1", "two", "\x00\xff\r\n\"ü") }
	hours := func() any { return 3600 * (1 + random.IntN(5)) }
	return pick(
		[]any{"SET", key(), text()}, []any{"SET", key(), text(), "EX", hours()}, []any{"SET", key(), text(), "KEEPTTL"},
		[]any{"RPUSH", key(), text(), text()}, []any{"LPUSH", key(), text()}, []any{"LTRIM", key(), -3, -1}, []any{"LSET", key(), 1, text()},
		[]any{"RPOP", key()}, []any{"LPOP", key()}, []any{"HSET", key(), text(), text()}, []any{"HDEL", key(), text()},
		[]any{"SADD", key(), text()}, []any{"SREM", key(), text()},
		[]any{"ZADD", key(), pick(0.1, 1798164769123, math.Inf(1), -1), text()}, []any{"ZREM", key(), text()},
		[]any{"ZREMRANGEBYSCORE", key(), "-inf", 1}, []any{"EXPIRE", key(), hours()}, []any{"PERSIST", key()},
		[]any{"DEL", key(), key()}, []any{"RENAME", "a", "b"},
	).([]any)
}

// runAll runs commands as one script. One that meets a key of another kind does nothing.
func (s *store) runAll(commands ...[]any) error {
	var args []any
	for _, command := range commands {
		args = append(append(args, len(command)), command...)
	}
	return s.Eval(s.t.Context(), `local at = 1
		while ARGV[at] do
			redis.pcall(unpack(ARGV, at + 1, at + ARGV[at]))
			at = at + ARGV[at] + 1
		end
		return 1`, nil, args...).Err()
}

func TestWhateverWasAnsweredSurvivesAKill(t *testing.T) {
	t.Parallel()
	s, random := open(t, t.TempDir()), rand.New(rand.NewPCG(1, 2))
	for range 20 {
		for range 10 {
			_ = s.Do(t.Context(), randomCommand(random)...)
			require.NoError(t, s.runAll(randomCommand(random), randomCommand(random)))
		}
		want, next := s.contents(), s.afterKill()
		s.close()
		s = next
		require.Equal(t, want, s.contents())
	}
}

func TestWhatCannotBeSavedIsRefusedUndoneAndNotPublished(t *testing.T) {
	t.Parallel()
	ctx, s, random := t.Context(), open(t, t.TempDir()), rand.New(rand.NewPCG(3, 4))
	news := s.Subscribe(ctx, "news")
	defer news.Close()
	_, err := news.Receive(ctx)
	require.NoError(t, err)
	for range 40 {
		before, free := s.contents(), s.fillDisk()
		change := [][]any{randomCommand(random), randomCommand(random), randomCommand(random)}
		err := s.runAll(append(change, []any{"PUBLISH", "news", "undone"}, []any{"SET", "large", strings.Repeat(tooLarge, 8)})...)
		require.True(t, refusal.Unavailable.Matches(err), err)
		require.ErrorContains(t, err, "disk")
		require.Equal(t, before, s.contents())

		free()
		require.NoError(t, s.runAll(append(change, []any{"PUBLISH", "news", "saved"})...))
		message, err := news.ReceiveMessage(ctx)
		require.NoError(t, err)
		require.Equal(t, "saved", message.Payload)
	}
	require.Equal(t, s.contents(), s.afterKill().contents())
}

func TestAReaderNeitherSeesNorSharesAFailedWrite(t *testing.T) {
	t.Parallel()
	ctx, s := t.Context(), open(t, t.TempDir())
	require.NoError(t, s.Set(ctx, "key", "saved", 0).Err())
	s.fillDisk()
	var callers sync.WaitGroup
	writes, reads := make([]error, 100), make([]*redis.StringCmd, 100)
	for i := range writes {
		callers.Go(func() {
			pipe := s.TxPipeline()
			set := pipe.Set(ctx, "key", strings.Repeat(tooLarge, 8), 0)
			_, _ = pipe.Exec(ctx)
			writes[i] = set.Err()
		})
		callers.Go(func() { reads[i] = s.Get(ctx, "key") })
	}
	callers.Wait()
	for i := range writes {
		require.Error(t, writes[i])
		require.NoError(t, reads[i].Err())
		require.Equal(t, "saved", reads[i].Val())
	}
}

func TestOnlyWhatChangedIsWritten(t *testing.T) {
	t.Parallel()
	s := open(t, t.TempDir())
	for i := range 200 {
		require.NoError(t, s.runAll([]any{"RPUSH", "list", i}, []any{"ZADD", "sorted", i, i}, []any{"SET", fmt.Sprint("key", i), i}))
	}
	for want, commands := range [][][]any{
		{{"SET", "key1", 1}, {"SETNX", "key2", 0}, {"ZREM", "sorted", "absent"}, {"ZREMRANGEBYSCORE", "sorted", "-inf", -1}},
		{{"RPUSH", "list", "next"}},
		{{"RPUSH", "list", "next"}, {"LTRIM", "list", 1, -1}},
		{{"ZADD", "sorted", 1000, 7}, {"ZREMRANGEBYSCORE", "sorted", "-inf", 1}},
	} {
		require.Equal(t, want, s.rowsWritten(func() { require.NoError(t, s.runAll(commands...)) }), commands)
	}
}

func TestAKeyExpiresWithoutAWriteAndItsRowsGoLater(t *testing.T) {
	t.Parallel()
	ctx, s := t.Context(), open(t, t.TempDir())
	require.NoError(t, s.runAll([]any{"RPUSH", "list", "old"}, []any{"PEXPIRE", "list", 1}))
	written := s.number(`SELECT total_changes()`)
	require.Eventually(t, func() bool { return s.Exists(ctx, "list").Val() == 0 }, time.Minute, 20*time.Millisecond)
	require.Equal(t, written, s.number(`SELECT total_changes()`))

	require.NoError(t, s.RPush(ctx, "list", "new").Err())
	require.Equal(t, []string{"new"}, s.afterKill().LRange(ctx, "list", 0, -1).Val())
	require.Equal(t, 1, s.number(`SELECT COUNT(*) FROM live_items`))
}

func TestTimeToLiveGoesOnFromWhereItStopped(t *testing.T) {
	t.Parallel()
	ctx, s := t.Context(), open(t, t.TempDir())
	require.NoError(t, s.runAll([]any{"SET", "long", 1, "EX", 3600}, []any{"SET", "brief", 1, "PX", 1}))
	require.Eventually(t, func() bool { return s.Exists(ctx, "brief").Val() == 0 }, time.Minute, 20*time.Millisecond)
	left := s.PTTL(ctx, "long").Val()
	s.close()
	s = open(t, s.dir)
	require.Equal(t, []string{"long"}, s.Keys(ctx, "*").Val())
	require.LessOrEqual(t, s.PTTL(ctx, "long").Val(), left)
	require.Greater(t, s.PTTL(ctx, "long").Val(), left-5*time.Minute)
}

func TestAKindThatCannotBeKeptIsRefused(t *testing.T) {
	t.Parallel()
	s := open(t, t.TempDir())
	require.ErrorContains(t, s.Do(t.Context(), "XADD", "stream", "*", "a", "b").Err(), "cannot keep a stream")
	require.Empty(t, s.contents())
}

func TestANewerFormatStopsTheStart(t *testing.T) {
	t.Parallel()
	s := open(t, t.TempDir())
	s.number(`UPDATE live_store SET version = 2 RETURNING version`)
	s.close()
	_, err := tryOpen(t, s.dir)
	require.ErrorContains(t, err, "newer version")
}
