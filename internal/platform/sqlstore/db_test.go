package sqlstore_test

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	"github.com/corazones-online/corazones/internal/testkit/storetest"
)

func migrations(count int) fstest.MapFS {
	files := fstest.MapFS{"migrations/1_notes.sql": {Data: []byte("-- +goose Up\nCREATE TABLE notes (text TEXT);")}}
	if count > 1 {
		files["migrations/2_more.sql"] = &fstest.MapFile{Data: []byte("-- +goose Up\nALTER TABLE notes ADD COLUMN stars BIGINT;")}
	}
	return files
}

func TestReplicasThatStartTogetherMigrateOnce(t *testing.T) {
	t.Parallel()
	url := storetest.DatabaseURL(t)
	var replicas errgroup.Group
	for range 6 {
		replicas.Go(func() error {
			db, err := sqlstore.OpenPostgres(t.Context(), url, 2)
			if err != nil {
				return err
			}
			return errors.Join(db.Migrate(t.Context(), "notes", migrations(2)), db.Close())
		})
	}
	require.NoError(t, replicas.Wait())
}

func TestAnOlderVersionRunsOnANewerDatabase(t *testing.T) {
	t.Parallel()
	storetest.EachSQL(t, func(t *testing.T, db *sqlstore.DB) {
		ctx := t.Context()
		require.NoError(t, db.Migrate(ctx, "notes", migrations(2)))
		require.NoError(t, db.Migrate(ctx, "notes", migrations(1)))

		undo := errors.New("undo")
		for text, outcome := range map[string]error{"kept": nil, "undone": undo} {
			require.Equal(t, outcome, db.Transact(ctx, func(tx *sql.Tx) error {
				_, err := tx.ExecContext(ctx, "INSERT INTO notes (text, stars) VALUES ($1, 5)", text)
				require.NoError(t, err)
				return outcome
			}))
		}
		list, args := sqlstore.In([]string{"kept", "undone"}, 5)
		found, err := sqlstore.Select(ctx, db, func(text *string) []any { return []any{text} }, "SELECT text FROM notes WHERE stars = $1 AND text IN "+list, args...)
		require.NoError(t, err)
		require.Equal(t, []string{"kept"}, found)
	})
}

func TestSQLiteOpensAtAnyPath(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "Τα αρχεία μου #1 100%")
	require.NoError(t, os.Mkdir(dir, 0o700))
	db, err := sqlstore.OpenSQLite(t.Context(), filepath.Join(dir, "corazones.db"))
	require.NoError(t, err)
	require.NoError(t, db.Migrate(t.Context(), "notes", migrations(1)))
	require.NoError(t, db.Close())
	info, err := os.Stat(filepath.Join(dir, "corazones.db"))
	require.NoError(t, err)
	require.Positive(t, info.Size())
	require.Zero(t, info.Mode().Perm()&0o077, "others may read the password hashes and signing keys")
}
