//go:build linux

package processes

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/apptest"
	"github.com/corazones-online/corazones/internal/refusal"
	"github.com/corazones-online/corazones/test/internal/rig"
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
