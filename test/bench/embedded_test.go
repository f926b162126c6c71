//go:build linux

package bench

import (
	"maps"
	"path/filepath"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/datadir"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/rig"
)

const (
	endedGames = 5000
	// Long enough for several checkpoints and collections.
	countedOnDisk = 30 * time.Second
	idleTime      = 70 * time.Second // longer than the slowest chore's round
)

// BenchmarkEmbedded is the same load on the embedded stores and on real ones, each with many ended games in
// it. A call that is refused, as OVERLOADED too, fails it.
func BenchmarkEmbedded(b *testing.B) {
	r := rig.New(b)
	dir, realRedis := r.Dir(), r.Redis(rig.RedisOptions{})
	onReal := r.Server("real", append(stores(r, realRedis), "--slow-move=100ms")...)
	onDisk := r.Server("embedded", "--data-dir="+dir, "--slow-move=100ms")
	measure := func(name string, server *rig.Server) (p99 float64) {
		launched := time.Now()
		server.Start()
		b.ReportMetric(time.Since(launched).Seconds(), name+"-start-s")
		plan, cpu := paced(server.GRPC, tables), time.Duration(0)
		plan.Duration, plan.Seated = countedOnDisk, func() { cpu = server.CPU() }
		report := run(b, plan)
		b.ReportMetric(float64((server.CPU()-cpu).Microseconds())/server.Metric("corazones_table_moves_total"), name+"-µs/move")
		b.ReportMetric(server.Metric("process_resident_memory_bytes")/(1<<20), name+"-MiB")
		b.ReportMetric(report.P50, name+"-p50-ms")
		b.ReportMetric(report.P99, name+"-p99-ms")
		return report.P99
	}

	log := endedGame(b, onReal, realRedis.Nodes[0].Client)
	addEndedGames(b, realRedis.Nodes[0].Client, log)
	realP99 := measure("real", onReal)
	onReal.Stop()

	db, err := sqlstore.OpenSQLite(b.Context(), filepath.Join(dir, datadir.Database))
	require.NoError(b, err)
	store, err := redisstore.OpenEmbedded(b.Context(), db, "")
	require.NoError(b, err)
	addEndedGames(b, store, log)
	require.NoError(b, store.Close())
	require.NoError(b, db.Close())
	b.ReportMetric(measure("embedded", onDisk)/realP99, "p99-ratio")

	time.Sleep(15 * time.Second) // for the results of the games that the load has left
	files, writes := r.Modified(dir), 0
	for range idleTime / time.Second {
		time.Sleep(time.Second)
		if now := r.Modified(dir); !maps.Equal(now, files) {
			files, writes = now, writes+1
		}
	}
	b.ReportMetric(float64(writes), "idle-seconds-with-a-write")
	b.ReportMetric(float64(len(log)), "entries/ended-game")
}

// endedGame plays a game to the usual target, and returns its log.
func endedGame(b *testing.B, server *rig.Server, store *redis.Client) []string {
	server.Start()
	defer server.Stop()
	p := apptest.Register(b, server.GRPC, "north")
	tableID := apptest.Sit(b, nil, p)
	apptest.Finish(b, tableID, p)
	keys := store.Keys(b.Context(), "*:log:"+tableID).Val()
	require.Len(b, keys, 1)
	return store.LRange(b.Context(), keys[0], 0, -1).Val()
}

func addEndedGames(b *testing.B, store redis.Cmdable, log []string) {
	ctx := b.Context()
	for range endedGames {
		key := redisstore.DefaultPrefix + "table:{t0}:log:" + ids.New()
		require.NoError(b, store.RPush(ctx, key, log).Err())
		require.NoError(b, store.Expire(ctx, key, 10*time.Minute).Err())
	}
}
