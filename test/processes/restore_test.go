//go:build linux

package processes

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/rig"
)

// Every session is older than the backup, so only the mark in Redis can show that a result is missing.
func TestSeparateRolesReportADatabaseRestoredUnderThem(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	redis, postgres := r.Redis(rig.RedisOptions{}), r.Postgres()
	roles := r.Deploy(1, "--redis="+redis.URL, "--database="+postgres.URL)
	account, player := roles["account"][0], apptest.Register(t, roles["gateway"][0].GRPC, "ann")
	run := func(program string, args ...string) string {
		output, err := exec.Command(filepath.Join(postgres.Bin, program), append(args, "--dbname="+postgres.URL)...).CombinedOutput()
		require.NoError(t, err, "%s", output)
		return strings.TrimSpace(string(output))
	}
	mark := func() string {
		return run("psql", "-XAtc", "SELECT database_id || ' ' || generation FROM store_mark WHERE activity > 0")
	}
	require.Eventually(t, func() bool { return mark() != "" }, apptest.Patience, pollInterval)
	backup := filepath.Join(r.Dir(), "backup")
	run("pg_dump", "--format=custom", "--file="+backup)
	atBackup := mark()

	tableID := apptest.Sit(t, shortGame(turnTime), player)
	apptest.Finish(t, tableID, player)
	player.Game(t, tableID)
	r.Await("Redis to have a later mark", func() error {
		if copied := redis.Nodes[0].Client.Get(t.Context(), "corazones:{lobby}:database").Val(); copied == atBackup || copied != mark() {
			return fmt.Errorf("it has %q", copied)
		}
		return nil
	})
	require.Zero(t, account.Metric("corazones_store_loss"))

	// A restore takes its locks in another order than a reader, and either could be the one to give way.
	restore := []string{"--clean", "--single-transaction", "--dbname=" + postgres.URL, backup}
	r.Await("the restore", func() error { return exec.Command(filepath.Join(postgres.Bin, "pg_restore"), restore...).Run() })
	r.Await("the report", func() error {
		if !strings.Contains(account.Log(), "gone back in time") {
			return fmt.Errorf("account logs:\n%s", account.Log())
		}
		return nil
	})
	awaitMetric(r, account, "corazones_store_loss", 1)
	require.NoError(t, logIn(t, player))
}
