//go:build linux

package bench

import (
	"fmt"
	"runtime/debug"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/rig"
	"github.com/corazones-online/corazones/internal/tools/load"
	"github.com/corazones-online/corazones/services/gateway"
)

// BenchmarkCrowd has people in browsers come, play, chat and go, on one process with the memory limit that a
// container of 1 GiB would give it. Their passwords are hashed in earnest, and load shedding is on.
func BenchmarkCrowd(b *testing.B) {
	const container = 1 << 30
	// The players are all in this process, whose own collections would take the server's cores. So it collects
	// only when it has used this much memory.
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(6 << 30))
	for _, tables := range []int{250, 2500} {
		b.Run(fmt.Sprint("tables=", tables), func(b *testing.B) {
			r := rig.New(b)
			redis := r.Redis(rig.RedisOptions{})
			server := r.Server("corazones", append(stores(r, redis), "--weak-password-hashes=false", "--slow-move=100ms")...)
			server.Env = append(server.Env, fmt.Sprint("GOMEMLIMIT=", gateway.MemoryLimit(container)))
			server.Start()
			plan := paced("", tables)
			plan.As, plan.Churn, plan.Pace, plan.Duration = load.AsBrowser, true, 3*time.Second, time.Minute
			measure(b, plan, redis.Nodes[0], rig.Deployment{"gateway": {server}})
			_, peak := server.Memory()
			b.ReportMetric(peak/(1<<20), "peak-MiB")
			require.Less(b, peak, float64(container))
		})
	}
}
