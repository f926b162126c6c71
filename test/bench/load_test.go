//go:build linux

package bench

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/corazones-online/corazones/internal/testkit/rig"
	"github.com/corazones-online/corazones/internal/tools/load"
)

const (
	tables  = 500
	counted = 10 * time.Second
)

func stores(r *rig.Rig, redis *rig.Redis) []string {
	return []string{"--redis=" + redis.URL, "--database=" + r.Postgres().URL}
}

func allInOne(r *rig.Rig, args ...string) *rig.Server {
	server := r.Server("corazones", args...)
	server.Start()
	return server
}

// paced is a move a second at each table.
func paced(target string, tables int) load.Plan {
	return load.Plan{
		Target: target, Security: insecure.NewCredentials(), Tables: tables, Pace: time.Second, Duration: counted,
		Prefix: "load-", Password: "corazones load",
	}
}

// run carries a plan out, and fails if any call did.
func run(b *testing.B, plan load.Plan) *load.Report {
	report, err := plan.Run(b.Context())
	require.NoError(b, err)
	require.Zero(b, report.Errors, report.FirstError)
	b.ReportMetric(0, "ns/op") // the run's length says nothing
	return report
}
