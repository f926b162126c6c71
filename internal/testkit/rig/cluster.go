//go:build linux

package rig

import (
	"context"
	"fmt"
	"net/url"
	"strings"

	"github.com/stretchr/testify/require"
)

const (
	shards = 3
	slots  = 16384
)

// Cluster starts a Redis Cluster of three shards, each a primary and a replica.
func (r *Rig) Cluster(o RedisOptions) *Redis {
	r.t.Helper()
	s := &Redis{rig: r}
	var buses []string
	for i := range 2 * shards {
		bus := r.Port()
		n := s.addNode(o, fmt.Sprintf("cluster-enabled yes\ncluster-port %s\ncluster-announce-ip %s\ncluster-node-timeout %s\n"+
			"cluster-replica-validity-factor 0\ncluster-allow-replica-migration no", bus, r.Host, failAfter))
		n.do("cluster", "set-config-epoch", i+1)
		if i < shards {
			n.do("cluster", "addslotsrange", i*slots/shards, (i+1)*slots/shards-1)
		}
		for j, other := range buses {
			n.do("cluster", "meet", r.Host, s.Nodes[j].Port, other)
		}
		buses = append(buses, bus)
	}
	for i, n := range s.Nodes[shards:] {
		r.Await("a replica to meet its primary", func() error { return n.Client.ClusterReplicate(context.Background(), s.Nodes[i].id()).Err() })
	}
	s.URL = redisURL(s.Nodes, o.Password, url.Values{})
	s.Settle()
	return s
}

func (n *RedisNode) do(command ...any) any {
	n.rig.t.Helper()
	reply, err := n.Client.Do(context.Background(), command...).Result()
	require.NoError(n.rig.t, err, "%s: %v", n.Name, command[:min(len(command), 2)])
	return reply
}

func (n *RedisNode) id() string { return n.do("cluster", "myid").(string) }

func (s *Redis) clusterSettled() error {
	if len(s.Nodes) != 2*shards {
		return nil
	}
	for _, n := range s.Nodes {
		if err := n.says([]any{"cluster", "info"}, "cluster_state:ok"); err != nil {
			return err
		}
		if view := n.Client.ClusterNodes(context.Background()).Val(); strings.Count(view, "slave") != shards || strings.Contains(view, "fail") {
			return fmt.Errorf("%s sees:\n%s", n.Name, view)
		}
	}
	return nil
}

// Owner returns the Cluster primary that serves a key or a channel.
func (s *Redis) Owner(key string) *RedisNode {
	s.rig.t.Helper()
	asked := s.Primaries()[0]
	slot := int(asked.do("cluster", "keyslot", key).(int64))
	for _, served := range asked.Client.ClusterSlots(context.Background()).Val() { //nolint:staticcheck // CLUSTER SHARDS also lists dead primaries
		for _, n := range s.Nodes {
			if served.Start <= slot && slot <= served.End && served.Nodes[0].Addr == n.Addr {
				return n
			}
		}
	}
	s.rig.t.Fatalf("no node serves slot %d", slot)
	return nil
}

// MoveSlot moves the slot of a key to another shard a few keys at a time, as a resharding does.
func (s *Redis) MoveSlot(key string) {
	s.rig.t.Helper()
	from, primaries := s.Owner(key), s.Primaries()
	var to *RedisNode
	for i, n := range primaries {
		if n == from {
			to = primaries[(i+1)%len(primaries)]
		}
	}
	require.NotNil(s.rig.t, to, "the Cluster is failing over")
	slot := from.do("cluster", "keyslot", key)
	to.do("cluster", "setslot", slot, "importing", from.id())
	from.do("cluster", "setslot", slot, "migrating", to.id())
	for {
		keys := from.do("cluster", "getkeysinslot", slot, 10).([]any)
		if len(keys) == 0 {
			break
		}
		migrate := []any{"migrate", s.rig.Host, to.Port, "", 0, patience.Milliseconds()}
		if password := to.Client.Options().Password; password != "" {
			migrate = append(migrate, "auth", password)
		}
		from.do(append(append(migrate, "keys"), keys...)...)
	}
	for _, n := range append([]*RedisNode{to, from}, primaries...) {
		n.do("cluster", "setslot", slot, "node", to.id())
	}
}
