//go:build linux

package processes

import (
	"fmt"
	"hash/crc32"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/rig"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

// twoReplicas starts two servers with every role, and returns four players at each.
func twoReplicas(t *testing.T, r *rig.Rig, redisURL string) (here, there []*apptest.Player) {
	args := stores(r, redisURL)
	a, b := r.Server("a", args...), r.Server("b", args...)
	a.Start()
	b.Start()
	here = apptest.Players(t, a.GRPC, names...)
	for _, p := range here {
		there = append(there, p.At(t, b.GRPC))
	}
	return here, there
}

func channel(tableID string) string {
	return fmt.Sprintf("corazones:table:{t%d}:entries", crc32.ChecksumIEEE([]byte(tableID))%32)
}

func awaitSubscribers(r *rig.Rig, want int64, count func() map[string]int64) {
	r.Await("subscribers", func() error {
		for _, n := range count() {
			if n == want {
				return nil
			}
		}
		return fmt.Errorf("there are %v", count())
	})
}

func TestTheLastEventArrivesOnceThroughABrokenSubscription(t *testing.T) {
	t.Parallel()
	for name, breakIt := range map[string]func(*rig.Proxy, string) int{"cut": (*rig.Proxy).Cut, "stalled": (*rig.Proxy).Stall} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r, ctx := rig.New(t), t.Context()
			node := r.Redis(rig.RedisOptions{}).Nodes[0]
			proxy := r.Proxy(node.Addr)
			here, there := twoReplicas(t, r, "redis://"+proxy.Addr)
			tableID := apptest.Sit(t, shortGame(time.Minute), here[0])

			watching, seen := make(chan struct{}, len(there)), make(chan apptest.Transcript, len(there))
			for _, p := range there {
				go func() {
					transcript, _ := p.Play(ctx, tableID, func(message *tablev1.WatchTableResponse) bool {
						if message.GetSnapshot() != nil {
							watching <- struct{}{}
						}
						return false
					})
					seen <- transcript
				}()
				<-watching
			}
			awaitSubscribers(r, 1, func() map[string]int64 { return node.Client.PubSubNumSub(ctx, channel(tableID)).Val() })

			require.Positive(t, breakIt(proxy, "subscribe"))
			_, err := here[0].Lobby.LeaveTable(ctx, &lobbyv1.LeaveTableRequest{TableId: tableID}) // which ends the game
			require.NoError(t, err)
			for range there {
				events := (<-seen).Events()
				require.Len(t, events, 2)
				require.NotNil(t, events[0].GetSeatChanged())
				require.NotNil(t, events[1].GetGameEnded())
			}
		})
	}
}

func TestEventsFlowAgainAfterAClusterSlotMovesAndItsNodeRestarts(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	cluster := r.Cluster(rig.RedisOptions{})
	here, there := twoReplicas(t, r, cluster.URL)
	tableID := apptest.Sit(t, shortGame(time.Minute), here...)
	g := play(t, tableID, []*apptest.Player{here[0], there[1], here[2], there[3]}, midTrick, midTrick+4)
	// A game would limp on by reading its log, so the subscriptions are looked for too.
	awaitBoth := func() {
		awaitSubscribers(r, 2, func() map[string]int64 {
			return cluster.Owner(channel(tableID)).Client.PubSubShardNumSub(t.Context(), channel(tableID)).Val()
		})
	}

	g.reachStop()
	awaitBoth()
	cluster.MoveSlot(channel(tableID))
	awaitBoth()
	g.release()

	g.reachStop()
	owner := cluster.Owner(channel(tableID))
	cluster.Sync(owner)
	owner.Kill()
	owner.Start()
	awaitBoth()
	g.release()
	g.finishUnbroken()
}
