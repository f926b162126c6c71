//go:build linux

package chaos

import (
	"context"
	"database/sql"
	"errors"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/datadir"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/rig"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

// embedded is the one-command server. The checker is told of no failure in which it may lose a write.
type embedded struct {
	*world
	server  *rig.Server
	dir     string
	checked map[string]bool // the recorded games whose logs have been seen to be over
}

func TestTheEmbeddedServerSurvivesKills(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	e := newEmbedded(t, r, r.Dir())
	kills := 6
	if e.long {
		kills = 200
	}
	faults := slices.Repeat([]fault{{"kill", func(*world) { e.killAtRandom() }}}, kills)
	e.endure(plan{faults: append(faults, fault{"no file descriptors", func(*world) { e.denyDescriptors() }}), games: len(e.parties)})
}

func TestTheEmbeddedServerSurvivesAFullDisk(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	disk := r.Disk()
	e := newEmbedded(t, r, filepath.Join(disk.Dir, "data"))
	faults := []fault{
		{"full disk", func(*world) { e.fillDisk(disk, false) }},
		{"full disk, and a kill", func(*world) { e.fillDisk(disk, true) }},
	}
	if e.long {
		faults = slices.Repeat(faults, 5)
	}
	e.endure(plan{faults: faults, games: len(e.parties)})
}

func newEmbedded(t *testing.T, r *rig.Rig, dir string) *embedded {
	e := &embedded{server: r.Server("corazones", "--data-dir="+dir), dir: dir, checked: map[string]bool{}}
	e.world = &world{t: t, rig: r, random: rand.New(rand.NewPCG(*seed, 0)), long: *rig.Long, roles: rig.Deployment{"gateway": {e.server}}}
	e.server.Start()
	parties := 4
	if e.long {
		parties = 16
	}
	e.run = newRun(t, []string{e.server.GRPC}, func(ctx context.Context, key string) ([]string, error) {
		return e.query(ctx, `SELECT value FROM live_items JOIN live_keys ON id = key_id WHERE name = $1 ORDER BY field`, []byte(key))
	}, parties, 10*time.Millisecond)
	return e
}

// query reads the server's database. A connection that stayed open, or could write, would do the
// server's recovery for it.
func (e *embedded) query(ctx context.Context, query string, args ...any) ([]string, error) {
	db, err := sql.Open("sqlite", "file:"+filepath.Join(e.dir, datadir.Database)+"?mode=ro&_pragma=busy_timeout(10000)")
	if err != nil {
		return nil, err
	}
	defer db.Close()
	return sqlstore.Select(ctx, db, func(text *string) []any { return []any{text} }, query, args...)
}

// killAtRandom strikes in play, and one time in four again as the server starts.
func (e *embedded) killAtRandom() {
	time.Sleep(e.between(0, time.Second))
	e.server.Kill()
	if e.random.IntN(4) == 0 {
		e.server.Launch()
		time.Sleep(e.between(0, 200*time.Millisecond))
		e.server.Kill()
	}
	e.restart()
}

// restart wants each game that was recorded before the kill to be over after it.
func (e *embedded) restart() {
	e.server.Start()
	recorded, err := e.query(e.t.Context(), `SELECT table_id FROM rating_games`)
	require.NoError(e.t, err)
	for _, tableID := range slices.DeleteFunc(recorded, func(id string) bool { return e.checked[id] }) {
		log, err := e.readLog(e.t.Context(), tableID)
		require.NoError(e.t, err)
		steps, err := replay(log)
		require.NoError(e.t, err)
		require.True(e.t, len(steps) > 0 && steps[len(steps)-1].over, "table %s was recorded, and is in play again", tableID)
		e.checked[tableID] = true
	}
}

// denyDescriptors wants the games to go on, and all their moves to be there after a kill.
func (e *embedded) denyDescriptors() {
	e.server.LimitFiles(0)
	for range 10 {
		e.awaitPlay()
	}
	e.server.Kill()
	e.restart()
}

func (e *embedded) fillDisk(disk *rig.Disk, kill bool) {
	logged, errorsBefore := len(e.server.Log()), e.server.Metric("corazones_disk_errors_total")
	account := accountv1.NewAccountServiceClient(e.gateways[0])
	free := disk.Fill()
	// The files have some room within them, which the games use up.
	e.rig.Await("the operator and the callers to be told", func() error {
		if _, err := e.server.Get("/readyz"); err == nil || !strings.Contains(err.Error(), "disk is full") {
			return errors.Join(errors.New("/readyz does not say that the disk is full"), err)
		}
		_, err := account.Login(e.t.Context(), &accountv1.LoginRequest{Username: "player-0-0", Password: apptest.Password})
		if !refusal.Unavailable.Matches(err) || !strings.Contains(err.Error(), "disk") {
			return errors.Join(errors.New("a login is not refused for the disk"), err)
		}
		if e.server.Metric("corazones_disk_failing") != 1 {
			return errors.New("corazones_disk_failing is not 1")
		}
		return nil
	})
	require.Greater(e.t, e.server.Metric("corazones_disk_errors_total"), errorsBefore)
	require.Contains(e.t, e.server.Log()[logged:], "check its free space")
	time.Sleep(e.between(time.Second, 3*time.Second))
	if kill {
		e.server.Kill()
		free()
		e.restart()
		return
	}
	free()
	e.server.WaitReady()
	require.Contains(e.t, e.server.Log()[logged:], "can be written again")
}
