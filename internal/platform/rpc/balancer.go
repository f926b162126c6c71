package rpc

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"

	"google.golang.org/grpc/balancer"
	"google.golang.org/grpc/balancer/base"
)

const balancerName = "corazones_shards"

func init() {
	balancer.Register(base.NewBalancerBuilder(balancerName, pickers{}, base.Config{}))
}

// Sharding says to which shard a request, in binary form, belongs. Every gateway sends one shard's calls
// to the same replica, where its state is cached. That only saves work: any replica can serve any call.
type Sharding func(request []byte) uint32

type shardKey struct{}

func withShard(ctx context.Context, shard uint32) context.Context {
	return context.WithValue(ctx, shardKey{}, shard)
}

type pickers struct{}

// Build deals the shards out evenly to the replicas that are connected, in an order that all callers share.
func (pickers) Build(info base.PickerBuildInfo) balancer.Picker {
	if len(info.ReadySCs) == 0 {
		return base.NewErrPicker(balancer.ErrNoSubConnAvailable)
	}
	p := &picker{ready: slices.SortedFunc(maps.Keys(info.ReadySCs), func(a, b balancer.SubConn) int {
		return strings.Compare(info.ReadySCs[a].Address.Addr, info.ReadySCs[b].Address.Addr)
	})}
	p.next.Store(rand.Uint32())
	return p
}

type picker struct {
	ready []balancer.SubConn
	next  atomic.Uint32
}

// Pick follows a call's shard. Calls without one take turns.
func (p *picker) Pick(info balancer.PickInfo) (balancer.PickResult, error) {
	shard, ok := info.Ctx.Value(shardKey{}).(uint32)
	if !ok {
		shard = p.next.Add(1)
	}
	return balancer.PickResult{SubConn: p.ready[shard%uint32(len(p.ready))]}, nil
}
