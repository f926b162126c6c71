//go:build linux

package bench

import (
	"fmt"
	"slices"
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
	for _, as := range []string{load.AsProgram, load.AsBrowser} {
		plan := paced("", tables)
		plan.As = as
		b.Run(as+"/all-in-one", func(b *testing.B) {
			r := rig.New(b)
			redis := r.Redis(rig.RedisOptions{})
			measure(b, plan, redis.Nodes[0], rig.Deployment{"gateway": {allInOne(r, stores(r, redis)...)}})
		})
		for _, replicas := range []int{1, 2} {
			b.Run(fmt.Sprint(as, "/replicas=", replicas), func(b *testing.B) {
				r := rig.New(b)
				redis := r.Redis(rig.RedisOptions{})
				measure(b, plan, redis.Nodes[0], r.Deploy(replicas, stores(r, redis)...))
			})
		}
	}
}

// measure shares a plan's tables out among the gateways, and reports the CPU of a move and the memory of a table.
func measure(b *testing.B, whole load.Plan, redis *rig.RedisNode, roles rig.Deployment) {
	gateways, parts := roles["gateway"], partsOf(redis, roles)
	fresh := memory(parts)
	reports := make([]*load.Report, len(gateways))
	var seating sync.WaitGroup
	seating.Add(len(gateways))
	var loads errgroup.Group
	for i, gateway := range gateways {
		plan, seated := whole, sync.OnceFunc(seating.Done)
		if plan.Target, plan.Tables = gateway.HTTP, whole.Tables/len(gateways); plan.As == load.AsProgram {
			plan.Target = gateway.GRPC
		}
		// It runs a little longer than it is measured, so that leaving the tables is not counted.
		plan.Prefix, plan.Duration = fmt.Sprintf("load%d-", i), whole.Duration+time.Second
		plan.Seated = func() { seated(); seating.Wait() }
		loads.Go(func() (err error) {
			defer seated() // in case it fails first
			reports[i], err = plan.Run(b.Context())
			return err
		})
	}
	seating.Wait()
	movesBefore, before := moves(roles), usage(b, redis, parts)
	time.Sleep(whole.Duration)
	made, after, held := moves(roles)-movesBefore, usage(b, redis, parts), memory(parts)
	require.NoError(b, loads.Wait())

	var p50, p99 float64
	for _, report := range reports {
		require.Zero(b, report.Errors, "%s\n%s", report.FirstError, report)
		p50, p99 = max(p50, report.P50), max(p99, report.P99)
	}
	for unit := range after {
		b.ReportMetric((after[unit]-before[unit])/made, unit+"/move")
	}
	for part := range held {
		b.ReportMetric((held[part]-fresh[part])/float64(whole.Tables)/(1<<10), part+"-KiB/table")
	}
	b.ReportMetric(made/whole.Duration.Seconds(), "moves/s")
	b.ReportMetric(p50, "p50-ms")
	b.ReportMetric(p99, "p99-ms")
	b.ReportMetric(0, "ns/op")
}

// partsOf groups the processes under the names by which they are reported.
func partsOf(redis *rig.RedisNode, roles rig.Deployment) map[string][]*rig.Process {
	parts := map[string][]*rig.Process{"redis": {redis.Process}, "all": {redis.Process}}
	for role, servers := range roles {
		if len(roles) == 1 {
			role = "server"
		} else if !slices.Contains([]string{"gateway", "table", "lobby"}, role) {
			role = "others"
		}
		for _, s := range servers {
			parts[role], parts["all"] = append(parts[role], s.Process), append(parts["all"], s.Process)
		}
	}
	return parts
}

// usage is what has been used so far, by unit.
func usage(b *testing.B, redis *rig.RedisNode, parts map[string][]*rig.Process) map[string]float64 {
	commands, err := strconv.ParseFloat(redis.Client.InfoMap(b.Context(), "stats").Item("Stats", "total_commands_processed"), 64)
	require.NoError(b, err)
	used := map[string]float64{"redis-commands": commands}
	for part, processes := range parts {
		for _, p := range processes {
			used[part+"-µs"] += float64(p.CPU().Microseconds())
		}
	}
	return used
}

func memory(parts map[string][]*rig.Process) map[string]float64 {
	resident := map[string]float64{}
	for part, processes := range parts {
		for _, p := range processes {
			now, _ := p.Memory()
			resident[part] += now
		}
	}
	return resident
}

func moves(roles rig.Deployment) (made float64) {
	for _, s := range roles.All() {
		made += s.Metric("corazones_table_moves_total")
	}
	return made
}
