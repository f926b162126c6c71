//go:build linux

package processes

import (
	"errors"
	"maps"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/datadir"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/rig"
)

func TestTheEmbeddedRedisBesidePostgreSQLSurvivesAKill(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	dir := r.Dir()
	server := r.Server("corazones", "--data-dir="+dir, "--database="+r.Postgres().URL)
	server.Start()
	players := apptest.Players(t, server.GRPC, names...)
	g := play(t, apptest.Sit(t, shortGame(time.Minute), players...), players, midTrick)
	g.reachStop()
	server.Kill()
	server.Start()
	g.reconnect()
	require.Len(t, look(t, players[0], g.id).GetTrick(), 2)
	g.release()
	g.finishUnbroken()
	require.FileExists(t, filepath.Join(dir, datadir.LiveDatabase))
	require.NoFileExists(t, filepath.Join(dir, datadir.Database))
}

func TestAnIdleServerWritesNothing(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	dir := r.Dir()
	server := r.Server("corazones", "--data-dir="+dir)
	server.Start()
	p := apptest.Register(t, server.GRPC, "north")
	tableID := apptest.Sit(t, shortGame(time.Minute), p)
	apptest.Finish(t, tableID, p)
	p.Game(t, tableID)

	// The game's last writes come soon after its end. Then the chores go round without any.
	const trips = "corazones_redis_duration_seconds_count"
	files, since := r.Modified(dir), server.Metric(trips)
	r.Await("a hundred round trips without a write", func() error {
		if now := r.Modified(dir); !maps.Equal(now, files) {
			files, since = now, server.Metric(trips)
		}
		if server.Metric(trips) < since+100 {
			return errors.New("it keeps writing")
		}
		return nil
	})
}
