package redisstore_test

import (
	"fmt"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/redisstore"
	"github.com/corazones-online/corazones/internal/storetest"
)

var quiet = slog.New(slog.DiscardHandler)

func openEmbedded(t *testing.T, path string) *redisstore.Store {
	store, err := redisstore.OpenEmbedded(path, quiet)
	require.NoError(t, err)
	return store
}

func TestTheEmbeddedStoreResumesWithEveryKindOfKey(t *testing.T) {
	t.Parallel()
	ctx, path, binary := t.Context(), filepath.Join(t.TempDir(), "live.json"), "\x00\xff\r\n\"ü"
	members := []redis.Z{{Member: "small", Score: 0.1}, {Member: binary, Score: 1798164769123}, {Member: "never", Score: math.Inf(1)}}
	store := openEmbedded(t, path)
	_, err := store.Pipelined(ctx, func(p redis.Pipeliner) error {
		p.Set(ctx, "string", binary, time.Hour)
		p.RPush(ctx, "list", "b", binary, "", "a")
		p.HSet(ctx, "hash", binary, binary)
		p.SAdd(ctx, "set", binary)
		p.ZAdd(ctx, "zset", members...)
		return nil
	})
	require.NoError(t, err)
	require.NoError(t, store.Close())

	store = openEmbedded(t, path)
	defer store.Close()
	require.Equal(t, binary, store.Get(ctx, "string").Val())
	require.InDelta(t, time.Hour, store.PTTL(ctx, "string").Val(), float64(5*time.Minute))
	require.Equal(t, []string{"b", binary, "", "a"}, store.LRange(ctx, "list", 0, -1).Val())
	require.Negative(t, store.PTTL(ctx, "list").Val())
	require.Equal(t, map[string]string{binary: binary}, store.HGetAll(ctx, "hash").Val())
	require.Equal(t, []string{binary}, store.SMembers(ctx, "set").Val())
	require.Equal(t, members, store.ZRangeWithScores(ctx, "zset", 0, -1).Val())
}

func TestTheEmbeddedStoreSavesAndExpiresAsItRuns(t *testing.T) {
	t.Parallel()
	ctx, path := t.Context(), filepath.Join(t.TempDir(), "live.json")
	store := openEmbedded(t, path)
	defer store.Close()
	require.NoError(t, store.Set(ctx, "brief", 1, time.Millisecond).Err())
	require.NoError(t, store.Set(ctx, "lasting", 1, 0).Err())
	require.Eventually(t, func() bool {
		saved, _ := os.ReadFile(path)
		return string(saved) == `{"version":1,"keys":[{"name":"lasting","command":"SET","values":["MQ=="]}]}`
	}, time.Minute, 20*time.Millisecond)
}

func TestASavedStoreThatCannotBeReadIsLeftAlone(t *testing.T) {
	t.Parallel()
	for content, complaint := range map[string]string{`{"version":2,"keys":{}}`: "newer version", `{"vers`: "damaged", ``: "damaged"} {
		path := filepath.Join(t.TempDir(), "live.json")
		require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
		_, err := redisstore.OpenEmbedded(path, quiet)
		require.ErrorContains(t, err, complaint)
		after, err := os.ReadFile(path)
		require.NoError(t, err)
		require.Equal(t, content, string(after))
	}
}

func TestListenHearsWhatIsPublishedAfterItsConfirmation(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, store *redisstore.Store) {
		heard := make(chan string, 8)
		var listening sync.WaitGroup
		t.Cleanup(listening.Wait)
		listening.Go(func() {
			store.Listen(t.Context(), store.Key("news"), func(live bool) { heard <- fmt.Sprint("live: ", live) }, func(payload string) { heard <- payload })
		})
		require.Equal(t, "live: true", <-heard)
		require.NoError(t, store.Do(t.Context(), store.PublishCommand(), store.Key("news"), "\x00\xff").Err())
		require.Equal(t, "\x00\xff", <-heard)
	})
}
