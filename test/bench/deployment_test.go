//go:build linux

package bench

import (
	"fmt"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/corazones-online/corazones/internal/testkit/rig"
	"github.com/corazones-online/corazones/internal/tools/load"
)

// BenchmarkDeployment is what a move costs each role and Redis, in one process and in several.
func BenchmarkDeployment(b *testing.B) {
	b.Run("all-in-one", func(b *testing.B) {
		r := rig.New(b)
		redis := r.Redis(rig.RedisOptions{})
		measure(b, redis.Nodes[0], rig.Deployment{"gateway": {allInOne(r, stores(r, redis)...)}})
	})
	for _, replicas := range []int{1, 2} {
		b.Run(fmt.Sprint("replicas=", replicas), func(b *testing.B) {
			r := rig.New(b)
			redis := r.Redis(rig.RedisOptions{})
			measure(b, redis.Nodes[0], r.Deploy(replicas, stores(r, redis)...))
		})
	}
}

// measure shares the tables out among the gateways.
func measure(b *testing.B, redis *rig.RedisNode, roles rig.Deployment) {
	gateways := roles["gateway"]
	reports := make([]*load.Report, len(gateways))
	var seating sync.WaitGroup
	seating.Add(len(gateways))
	var loads errgroup.Group
	for i, gateway := range gateways {
		plan, seated := paced(gateway.GRPC, tables/len(gateways)), sync.OnceFunc(seating.Done)
		// It runs a little longer than it is measured, so that leaving the tables is not counted.
		plan.Prefix, plan.Duration = fmt.Sprintf("load%d-", i), counted+time.Second
		plan.Seated = func() { seated(); seating.Wait() }
		loads.Go(func() (err error) {
			defer seated() // in case it fails first
			reports[i], err = plan.Run(b.Context())
			return err
		})
	}
	seating.Wait()
	before := usage(b, redis, roles)
	time.Sleep(counted)
	after := usage(b, redis, roles)
	require.NoError(b, loads.Wait())

	var p99 float64
	for _, report := range reports {
		require.Zero(b, report.Errors, report.FirstError)
		p99 = max(p99, report.P99)
	}
	moves := after["moves"] - before["moves"]
	delete(after, "moves")
	for unit := range after {
		b.ReportMetric((after[unit]-before[unit])/moves, unit+"/move")
	}
	b.ReportMetric(p99, "p99-ms")
	b.ReportMetric(0, "ns/op")
}

// usage is what has been used so far, by unit.
func usage(b *testing.B, redis *rig.RedisNode, roles rig.Deployment) map[string]float64 {
	commands, err := strconv.ParseFloat(redis.Client.InfoMap(b.Context(), "stats").Item("Stats", "total_commands_processed"), 64)
	require.NoError(b, err)
	used := map[string]float64{"redis-µs": float64(redis.CPU().Microseconds()), "redis-commands": commands}
	for role, servers := range roles {
		unit := role + "-µs"
		if len(roles) == 1 {
			unit = "server-µs"
		} else if role != "gateway" && role != "table" {
			unit = "others-µs"
		}
		for _, s := range servers {
			used[unit] += float64(s.CPU().Microseconds())
			used["moves"] += s.Metric("corazones_table_moves_total")
		}
	}
	return used
}
