package datadir_test

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/datadir"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
)

func openDatabase(t *testing.T, dir, name string) *sqlstore.DB {
	db, err := sqlstore.OpenSQLite(t.Context(), filepath.Join(dir, name))
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, db.Close()) })
	return db
}

// inUse returns a directory with each kind of store in it, the databases still open.
func inUse(t *testing.T) string {
	dir := t.TempDir()
	for _, name := range []string{datadir.Database, datadir.LiveDatabase} {
		_, err := openDatabase(t, dir, name).ExecContext(t.Context(), `CREATE TABLE notes AS SELECT $1 AS text`, name)
		require.NoError(t, err)
	}
	require.NoError(t, os.WriteFile(filepath.Join(dir, datadir.LiveJSON), []byte("{}"), 0o600))
	return dir
}

func backUp(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "αντίγραφο #1 100%.zip")
	require.NoError(t, datadir.Backup(t.Context(), inUse(t), path))
	return path
}

func names(t *testing.T, dir string) (all []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		info, err := entry.Info()
		require.NoError(t, err)
		require.Zero(t, info.Mode().Perm()&0o077, "others may read %s", entry.Name())
		all = append(all, entry.Name())
	}
	return all
}

func TestABackupHasEveryStore(t *testing.T) {
	t.Parallel()
	path, dir := backUp(t), filepath.Join(t.TempDir(), "new", "data")
	require.Equal(t, []string{filepath.Base(path)}, names(t, filepath.Dir(path)))
	require.NoError(t, datadir.Restore(path, dir))
	require.Equal(t, []string{datadir.Database, datadir.LiveDatabase, datadir.LiveJSON, "lock"}, names(t, dir))
	for _, name := range []string{datadir.Database, datadir.LiveDatabase} {
		var text string
		require.NoError(t, openDatabase(t, dir, name).QueryRowContext(t.Context(), `SELECT text FROM notes`).Scan(&text))
		require.Equal(t, name, text)
	}
}

func TestBackupAndRestoreOverwriteNothing(t *testing.T) {
	t.Parallel()
	path, dir := backUp(t), inUse(t)
	require.ErrorContains(t, datadir.Backup(t.Context(), dir, path), "exists")
	require.ErrorContains(t, datadir.Restore(path, dir), "is not empty")

	served := t.TempDir()
	unlock, err := datadir.Lock(served)
	require.NoError(t, err)
	require.ErrorContains(t, datadir.Restore(path, served), "another corazones")
	require.NoError(t, unlock())
}

func TestABackupThatFailsLeavesNoFile(t *testing.T) {
	t.Parallel()
	out, damaged := t.TempDir(), t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(damaged, datadir.Database), bytes.Repeat([]byte("junk"), 4096), 0o600))
	require.ErrorContains(t, datadir.Backup(t.Context(), t.TempDir(), filepath.Join(out, "b")), "no embedded store")
	require.ErrorContains(t, datadir.Backup(t.Context(), damaged, filepath.Join(out, "b")), "not a database")
	require.ErrorContains(t, datadir.Backup(t.Context(), inUse(t), filepath.Join(out, "missing", "b")), "cannot write in")
	require.Empty(t, names(t, out))
}

func TestAnythingButAWholeBackupIsRefused(t *testing.T) {
	t.Parallel()
	whole, err := os.ReadFile(backUp(t))
	require.NoError(t, err)
	flipped := bytes.Clone(whole)
	flipped[100]++
	archive := func(comment, name string) []byte {
		var content bytes.Buffer
		w := zip.NewWriter(&content)
		_, err := w.Create(name)
		require.NoError(t, err)
		require.NoError(t, w.SetComment(comment))
		require.NoError(t, w.Close())
		return content.Bytes()
	}
	for _, c := range []struct {
		content   []byte
		complaint string
	}{
		{nil, "not a whole backup"},
		{whole[:len(whole)/2], "not a whole backup"},
		{flipped, "cannot restore"},
		{archive("", datadir.Database), "not a whole backup"},
		{archive("corazones backup, format 1", "../outside"), "not a whole backup"},
		{archive("corazones backup, format 2", "other"), "newer version"},
	} {
		path, dir := filepath.Join(t.TempDir(), "backup"), t.TempDir()
		require.NoError(t, os.WriteFile(path, c.content, 0o600))
		require.ErrorContains(t, datadir.Restore(path, dir), c.complaint)
		require.Subset(t, []string{"lock"}, names(t, dir))
	}
}
