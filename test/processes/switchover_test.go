//go:build linux

package processes

import (
	"log/slog"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/rig"
)

// switchable are the forms of Redis that have a planned failover.
var switchable = map[string]func(*rig.Rig, rig.RedisOptions) *rig.Redis{
	"replicated": (*rig.Rig).Replicated, "sentinel": (*rig.Rig).Sentinel, "cluster": (*rig.Rig).Cluster,
}

// A game would limp on by reading its log, so what shows its usual speed is where the subscriptions are.
func TestSubscriptionsFollowAPlannedRedisFailover(t *testing.T) {
	t.Parallel()
	for form, start := range switchable {
		t.Run(form, func(t *testing.T) {
			t.Parallel()
			r := rig.New(t)
			redis := start(r, rig.RedisOptions{})
			here, there := twoReplicas(t, r, redis.URL)
			tableID := apptest.Sit(t, shortGame(5*turnTime), here...)
			g := play(t, tableID, []*apptest.Player{here[0], there[1], here[2], there[3]}, midTrick)
			awaitBothAtThePrimary := func() {
				for _, name := range []string{channel(tableID), "corazones:{lobby}:news"} {
					awaitSubscribers(r, 2, func() map[string]int64 {
						if form == "cluster" {
							return redis.Owner(name).Client.PubSubShardNumSub(t.Context(), name).Val()
						}
						return redis.Primaries()[0].Client.PubSubNumSub(t.Context(), name).Val()
					})
				}
			}
			g.reachStop()
			awaitBothAtThePrimary()
			redis.Switchover()
			awaitBothAtThePrimary()
			g.release()
			g.finishUnbroken()
		})
	}
}

// While an address moves, it can send one connection to the primary and the next to a replica.
func TestASubscriptionThatAloneReachedAReplicaLeavesIt(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	redis := r.Replicated(rig.RedisOptions{})
	primary := redis.Primaries()[0]
	replica, address := redis.ReplicaOf(primary), r.Proxy(primary.Addr)
	store, err := redisstore.Open(t.Context(), "redis://"+address.Addr, "", nil, slog.Default())
	require.NoError(t, err)
	var listening sync.WaitGroup
	t.Cleanup(func() {
		listening.Wait()
		require.NoError(t, store.Close())
	})
	listening.Go(func() { store.Listen(t.Context(), "news", func(bool) {}, func(string) {}) })
	awaitAt := func(node *rig.RedisNode) {
		awaitSubscribers(r, 1, func() map[string]int64 { return node.Client.PubSubNumSub(t.Context(), "news").Val() })
	}
	awaitAt(primary)

	address.Retarget(replica.Addr)
	address.Cut("subscribe")
	awaitAt(replica)
	address.Retarget(primary.Addr)
	awaitAt(primary)
}

func TestARoleThatIsGivenAReplicaSaysSo(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	redis := r.Replicated(rig.RedisOptions{})
	server := apptest.Start(t, "--redis=redis://"+redis.Primaries()[0].Addr, "--drain-time=0")
	redis.Switchover()
	require.Eventually(t, func() bool { return strings.Contains(server.Log(), "--redis leads to a replica") }, apptest.Patience, pollInterval)
}

func TestAStoreThatOpensOnAReplicaSaysSoAtOnce(t *testing.T) {
	t.Parallel()
	redis := rig.New(t).Replicated(rig.RedisOptions{})
	var log strings.Builder
	store, err := redisstore.Open(t.Context(), "redis://"+redis.ReplicaOf(redis.Primaries()[0]).Addr, "", nil, slog.New(slog.NewTextHandler(&log, nil)))
	require.NoError(t, err)
	require.NoError(t, store.Close())
	require.Contains(t, log.String(), "--redis leads to a replica")
}

// The second switchover goes back to the URL's first host.
func TestLoginsAndResultsFollowAPostgresSwitchover(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	postgres := r.PostgresPair()
	server := r.Server("corazones", "--database="+postgres.URL)
	server.Start()
	player := apptest.Register(t, server.GRPC, "ann")
	for range 2 {
		postgres.Switchover()
		apptest.Eventually(t, func() error {
			err := logIn(t, player)
			require.False(t, refusal.Internal.Matches(err), "a switchover passes, so a client must be told to retry")
			return err
		})
	}
	tableID := apptest.Sit(t, shortGame(turnTime), player)
	apptest.Finish(t, tableID, player)
	player.Game(t, tableID)
}
