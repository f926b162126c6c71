//go:build linux

package rig_test

import (
	"log/slog"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/testkit/rig"
)

func TestEveryRedisKeepsAKeyThroughTheDeathOfItsPrimary(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(*rig.Rig, rig.RedisOptions) *rig.Redis{
		"standalone": (*rig.Rig).Redis, "sentinel": (*rig.Rig).Sentinel, "cluster": (*rig.Rig).Cluster,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := rig.New(t)
			servers := start(r, rig.RedisOptions{Password: "p@ss word"})
			store, err := redisstore.Open(t.Context(), servers.URL, "", nil, slog.Default())
			require.NoError(t, err)
			defer store.Close()
			require.NoError(t, store.Set(t.Context(), "key", "value", 0).Err())

			primary := servers.Primaries()[0]
			if name == "cluster" {
				before := servers.Owner("key")
				servers.MoveSlot("key")
				primary = servers.Owner("key")
				require.NotSame(t, before, primary)
			}
			if name != "standalone" {
				servers.Sync(primary)
			}
			primary.Kill()
			if name == "standalone" {
				primary.Start()
			}
			r.Await("the key", func() error { return store.Get(t.Context(), "key").Err() })
		})
	}
}

func TestTheProxyLosesCutsAndStalls(t *testing.T) {
	t.Parallel()
	r, ctx := rig.New(t), t.Context()
	node := r.Redis(rig.RedisOptions{}).Nodes[0]
	proxy := r.Proxy(node.Addr)
	client := redis.NewClient(&redis.Options{Addr: proxy.Addr, MaxRetries: -1})
	defer client.Close()

	lost := proxy.LoseReply("counter")
	require.Error(t, client.Incr(ctx, "counter").Err())
	<-lost
	require.Equal(t, "1", client.Get(ctx, "counter").Val())

	subscription := client.Subscribe(ctx, "news")
	defer subscription.Close()
	_, err := subscription.Receive(ctx)
	require.NoError(t, err)
	require.Equal(t, 1, proxy.Stall("subscribe"))
	require.EqualValues(t, 1, client.Publish(ctx, "news", "unheard").Val())
	_, err = subscription.ReceiveTimeout(ctx, 100*time.Millisecond)
	require.ErrorContains(t, err, "timeout")
	require.Equal(t, 1, proxy.Cut("subscribe"))
	_, err = subscription.Receive(ctx)
	require.Error(t, err)
}

func TestADeploymentStartsAndStops(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	for _, server := range r.Deploy(1, "--redis="+r.Redis(rig.RedisOptions{}).URL, "--database="+r.Postgres().URL).All() {
		server.Stop()
		require.Contains(t, server.Log(), "stopping")
	}
}
