package rpc

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/balancer"
	"google.golang.org/grpc/balancer/base"
	"google.golang.org/grpc/resolver"
)

const defaultShards = 32

type subConn struct {
	balancer.SubConn
	addr string
}

// owners returns the address to which a new gateway sends each shard.
func owners(shards int, addrs []string) []string {
	ready := map[balancer.SubConn]base.SubConnInfo{}
	for _, addr := range addrs {
		ready[&subConn{addr: addr}] = base.SubConnInfo{Address: resolver.Address{Addr: addr}}
	}
	picker := pickerBuilder{}.Build(base.PickerBuildInfo{ReadySCs: ready})
	owners := make([]string, shards)
	for shard := range owners {
		picked, _ := picker.Pick(balancer.PickInfo{Ctx: withShard(context.Background(), uint32(shard))}) // it fails only with no replica
		owners[shard] = picked.SubConn.(*subConn).addr
	}
	return owners
}

// podAddrs are as alike as the addresses in one cluster.
func podAddrs(random *rand.Rand, count int) (addrs []string) {
	for _, host := range random.Perm(1024)[:count] {
		addrs = append(addrs, fmt.Sprintf("10.244.%d.%d:50052", host/256, host%256))
	}
	return addrs
}

func TestOnlyTheShardsOfAReplicaThatComesOrGoesMove(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		addrs := podAddrs(random, 2+random.IntN(8))
		extra := addrs[0]
		with, without := owners(defaultShards, addrs), owners(defaultShards, addrs[1:])
		// Read one way, only the leaver's shards move. Read the other way, only the newcomer gains.
		for shard := range with {
			if with[shard] != extra {
				require.Equal(t, with[shard], without[shard], "shard %d of %v", shard, addrs)
			}
		}
	}
}

func TestAllGatewaysAgreeOnWhereAShardGoes(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		addrs := podAddrs(random, 2+random.IntN(8))
		first := owners(defaultShards, addrs)
		random.Shuffle(len(addrs), func(i, j int) { addrs[i], addrs[j] = addrs[j], addrs[i] })
		require.Equal(t, first, owners(defaultShards, addrs))
	}
	// So must gateways in other processes, and of other versions.
	const a, b, c = "10.0.0.1:50052", "10.0.0.2:50052", "10.0.0.3:50052"
	require.Equal(t, []string{c, a, b, c, a, c, a, c}, owners(8, []string{a, b, c}))
}

// With -v this prints the figures of docs/operations.md.
func TestShardsSpreadAsEvenlyAsChanceWould(t *testing.T) {
	t.Parallel()
	const deployments = 1000
	for shards, usualLimit := range map[int]float64{defaultShards: 1.6, 256: 1.2} {
		random := rand.New(rand.NewPCG(5, 6))
		for replicas := 2; replicas <= 5; replicas++ {
			var busiest []float64 // as a multiple of an even share
			for range deployments {
				counts := map[string]int{}
				for _, owner := range owners(shards, podAddrs(random, replicas)) {
					counts[owner]++
				}
				busiest = append(busiest, float64(slices.Max(slices.Collect(maps.Values(counts)))*replicas)/float64(shards))
			}
			slices.Sort(busiest)
			median := busiest[deployments/2]
			t.Logf("%d shards on %d replicas: median %.2f, 95th percentile %.2f", shards, replicas, median, busiest[deployments*95/100])
			require.Less(t, median, usualLimit)
		}
	}
}
