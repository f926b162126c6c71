//go:build linux

package chaos

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/corazones-online/corazones/internal/testkit/rig"
)

// world is two replicas of each role but club on real stores, with people playing on them.
type world struct {
	*run
	t      *testing.T
	rig    *rig.Rig
	random *rand.Rand
	long   bool

	roles    rig.Deployment
	redis    *rig.Redis
	postgres *rig.PostgresPair
	// Proxies stand before one gateway, one rating replica, and a standalone Redis. The other forms
	// tell their clients where to connect.
	toGateway, toRating, toRedis *rig.Proxy
}

func newWorld(t *testing.T, form func(*rig.Rig, rig.RedisOptions) *rig.Redis, parties int, seed uint64) *world {
	r := rig.New(t)
	w := &world{t: t, rig: r, random: rand.New(rand.NewPCG(seed, 0)), long: *rig.Long}
	w.redis, w.postgres = form(r, rig.RedisOptions{}), r.PostgresPair()
	redisURL := w.redis.URL
	if len(w.redis.Nodes) == 1 {
		w.toRedis = r.Proxy(w.redis.Nodes[0].Addr)
		redisURL = "redis://" + w.toRedis.Addr
	}
	w.roles = r.PlanRoles(rig.RequiredRoles, 2, "--redis="+redisURL, "--database="+w.postgres.URL)
	w.toGateway, w.toRating = r.Proxy(w.roles["gateway"][0].GRPC), r.Proxy(w.roles["rating"][0].Cluster)
	for _, s := range w.roles["table"] {
		s.Args = append(s.Args, "--rating-addr="+w.toRating.Addr+","+w.roles["rating"][1].Cluster)
	}
	w.roles.Start()
	thinking := 40 * time.Millisecond
	if w.long {
		thinking *= 2
	}
	w.run = newRun(t, []string{w.toGateway.Addr, w.roles["gateway"][1].GRPC}, redisLists(t, w.redis.URL), parties, thinking)
	return w
}

// between draws a duration.
func (w *world) between(least, most time.Duration) time.Duration {
	return least + time.Duration(w.random.Int64N(int64(most-least)))
}

func pick[T any](w *world, from []T) T { return from[w.random.IntN(len(from))] }

// await waits for a proxy to have lost a reply.
func (w *world) await(lost <-chan struct{}) {
	select {
	case <-lost:
	case <-time.After(stuckAfter):
		w.t.Fatal("no request came whose reply could be lost")
	}
}
