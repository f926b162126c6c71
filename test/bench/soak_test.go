//go:build linux

package bench

import (
	"flag"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/rig"
)

var (
	soak = flag.Duration("soak", time.Hour, "how long BenchmarkSoak plays")
	// An ended game can be watched for ten minutes, and its table is kept about as long.
	settle = flag.Duration("settle", 11*time.Minute, "how long BenchmarkSoak then waits")
)

// BenchmarkSoak plays at full speed. It reports what the server holds when new, after a short run that has
// opened its pools, at the end of play, and once the ended games have expired.
func BenchmarkSoak(b *testing.B) {
	r := rig.New(b)
	redis := r.Redis(rig.RedisOptions{Args: []string{"--appendonly", "no"}})
	server := allInOne(r, append(stores(r, redis), "--pprof")...)
	report := func(when string) {
		for range 2 { // the second collection empties the pools
			_, err := server.Get("/debug/pprof/heap?gc=1")
			require.NoError(b, err)
		}
		b.ReportMetric(server.Metric("go_goroutines"), when+"-goroutines")
		b.ReportMetric(server.Metric("go_memstats_heap_alloc_bytes")/(1<<20), when+"-heap-MiB")
		var keys, expiring float64
		_, err := fmt.Sscanf(redis.Nodes[0].Client.InfoMap(b.Context(), "keyspace").Item("Keyspace", "db0"), "keys=%g,expires=%g", &keys, &expiring)
		require.NoError(b, err)
		b.ReportMetric(keys, when+"-keys")
		b.ReportMetric(keys-expiring, when+"-lasting-keys")
	}

	report("new")
	plan := paced(server.GRPC, 50)
	plan.Pace = 0
	run(b, plan)
	time.Sleep(time.Minute) // for idle tables and subscriptions to be dropped
	report("warm")

	plan.Duration = *soak
	// Failed calls are reported with the rest, so that one does not throw an hour away.
	played, err := plan.Run(b.Context())
	require.NoError(b, err)
	b.ReportMetric(float64(played.Moves), "moves")
	b.ReportMetric(float64(played.Errors), "errors")
	if played.Errors > 0 {
		b.Log("the first error:", played.FirstError)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(server.Metric("corazones_table_games_ended_total"), "games")
	report("end")
	time.Sleep(*settle)
	report("after")
}
