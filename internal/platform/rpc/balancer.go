package rpc

import (
	"cmp"
	"context"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"
	"google.golang.org/grpc/balancer"
	"google.golang.org/grpc/balancer/base"
)

const balancerName = "corazones_shards"

func init() {
	balancer.Register(base.NewBalancerBuilder(balancerName, pickerBuilder{}, base.Config{}))
}

// Sharding says to which shard a request, in binary form, belongs. Every gateway sends one shard's calls
// to the same replica, where its state is cached. That only saves work: any replica can serve any call.
type Sharding func(request []byte) uint32

type shardKey struct{}

func withShard(ctx context.Context, shard uint32) context.Context {
	return context.WithValue(ctx, shardKey{}, shard)
}

type pickerBuilder struct{}

// Build is called whenever a replica connects or is lost.
func (pickerBuilder) Build(info base.PickerBuildInfo) balancer.Picker {
	if len(info.ReadySCs) == 0 {
		return base.NewErrPicker(balancer.ErrNoSubConnAvailable)
	}
	p := &picker{}
	for conn, ready := range info.ReadySCs {
		p.ready = append(p.ready, replica{conn, ready.Address.Addr})
	}
	p.next.Store(rand.Uint32())
	return p
}

type picker struct {
	ready []replica
	next  atomic.Uint32
}

// Pick gives a shard to the replica with the highest score for it (rendezvous hashing), so a replica that
// comes or goes moves only the shards that it wins. Calls without a shard take turns.
func (p *picker) Pick(info balancer.PickInfo) (balancer.PickResult, error) {
	shard, ok := info.Ctx.Value(shardKey{}).(uint32)
	if !ok {
		return balancer.PickResult{SubConn: p.ready[p.next.Add(1)%uint32(len(p.ready))].conn}, nil
	}
	winner := slices.MaxFunc(p.ready, func(a, b replica) int { return cmp.Compare(a.score(shard), b.score(shard)) })
	return balancer.PickResult{SubConn: winner.conn}, nil
}

type replica struct {
	conn balancer.SubConn
	addr string // ip:port
}

// score is the same in every process that has the same address for the replica.
func (r replica) score(shard uint32) uint64 {
	return xxhash.Sum64(binary.BigEndian.AppendUint32([]byte(r.addr), shard))
}
