package sqlstore_test

import (
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
)

func openPages(t *testing.T) (db *sqlstore.DB, path string) {
	path = filepath.Join(t.TempDir(), "test.db")
	db, err := sqlstore.OpenSQLite(t.Context(), path)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, db.Close()) })
	_, err = db.ExecContext(t.Context(), `CREATE TABLE pages AS SELECT zeroblob(1) AS content`)
	require.NoError(t, err)
	return db, path
}

func TestTheWriteAheadLogStartsOverWhileWritesGoOn(t *testing.T) {
	t.Parallel()
	db, path := openPages(t)
	var longest int64
	for size := int64(0); size >= longest; time.Sleep(20 * time.Millisecond) {
		_, err := db.Unsynced().ExecContext(t.Context(), `UPDATE pages SET content = zeroblob(1000001 - length(content) % 2)`)
		require.NoError(t, err)
		log, err := os.Stat(path + "-wal")
		require.NoError(t, err)
		size, longest = log.Size(), max(longest, size)
		require.Less(t, size, int64(2<<30))
	}
}

func TestAFailureToWriteLastsUntilThereIsRoom(t *testing.T) {
	t.Parallel()
	db, _ := openPages(t)
	ctx, health, one := t.Context(), sqlstore.NewDiskHealth(slog.New(slog.DiscardHandler), nil), db.Unsynced()
	health.Watch(db)
	_, err := one.ExecContext(ctx, `INSERT INTO missing VALUES (1)`)
	require.Error(t, err)
	require.NoError(t, health.Failure(), "that was not the disk")

	_, err = one.ExecContext(ctx, `PRAGMA max_page_count = 1`)
	require.NoError(t, err)
	_, err = one.ExecContext(ctx, `UPDATE pages SET content = zeroblob(50000)`)
	require.True(t, refusal.Unavailable.Matches(err), err)
	require.ErrorContains(t, health.Failure(), "disk is full")

	_, err = one.ExecContext(ctx, `PRAGMA max_page_count = 1000`)
	require.NoError(t, err)
	require.Eventually(t, func() bool { return health.Failure() == nil }, time.Minute, 10*time.Millisecond)
}
