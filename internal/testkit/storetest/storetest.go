// Package storetest gives each test stores of its own.
//
// The embedded stores always run. Real ones run when CORAZONES_TEST_REDIS and CORAZONES_TEST_DATABASE
// name them; a test gets its own key prefix and schema there, so tests can share a server.
package storetest

import (
	"context"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
)

const (
	redisVariable    = "CORAZONES_TEST_REDIS"
	databaseVariable = "CORAZONES_TEST_DATABASE"
)

// Need skips a test that lacks something, such as a real store or a program. In CI it fails instead.
func Need(t testing.TB, have bool, what string) {
	t.Helper()
	if !have {
		require.Empty(t, os.Getenv("CI"), "CI must provide %s", what)
		t.Skipf("needs %s", what)
	}
}

// RedisURL returns the real Redis and a key prefix that only this test uses.
func RedisURL(t testing.TB) (rawURL, prefix string) {
	t.Helper()
	rawURL, prefix = os.Getenv(redisVariable), "test-"+ids.New()+":"
	Need(t, rawURL != "", redisVariable)
	t.Cleanup(func() {
		ctx := context.Background()
		store, err := redisstore.Open(ctx, rawURL, prefix, nil, slog.Default())
		require.NoError(t, err)
		if keys := store.Keys(ctx, prefix+"*").Val(); len(keys) > 0 {
			require.NoError(t, store.Del(ctx, keys...).Err())
		}
		require.NoError(t, store.Close())
	})
	return rawURL, prefix
}

// DatabaseURL returns the real PostgreSQL, set to an empty schema that only this test uses.
func DatabaseURL(t testing.TB) string {
	t.Helper()
	rawURL, schema := os.Getenv(databaseVariable), "test_"+ids.New()
	Need(t, rawURL != "", databaseVariable)
	exec := func(statement string) {
		db, err := sqlstore.OpenPostgres(context.Background(), rawURL, 1)
		require.NoError(t, err)
		_, err = db.ExecContext(context.Background(), statement)
		require.NoError(t, err)
		require.NoError(t, db.Close())
	}
	exec("CREATE SCHEMA " + schema)
	t.Cleanup(func() { exec("DROP SCHEMA " + schema + " CASCADE") })
	u, err := url.Parse(rawURL)
	require.NoError(t, err)
	query := u.Query()
	query.Set("search_path", schema)
	u.RawQuery = query.Encode()
	return u.String()
}

// EmbeddedRedis opens an empty embedded Redis, which the caller closes.
func EmbeddedRedis(t testing.TB) (*redisstore.Store, error) {
	db, err := sqlstore.OpenSQLite(t.Context(), filepath.Join(t.TempDir(), "test.db"))
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, db.Close()) })
	return redisstore.OpenEmbedded(t.Context(), db, "")
}

// EachRedis runs a test on the embedded Redis and on the real one, in parallel.
func EachRedis(t *testing.T, test func(*testing.T, *redisstore.Store)) {
	each(t, "embedded", test, func(t *testing.T) (*redisstore.Store, error) {
		return EmbeddedRedis(t)
	})
	each(t, "redis", test, func(t *testing.T) (*redisstore.Store, error) {
		rawURL, prefix := RedisURL(t)
		return redisstore.Open(t.Context(), rawURL, prefix, nil, slog.Default())
	})
}

// EachSQL runs a test on SQLite and on PostgreSQL, in parallel.
func EachSQL(t *testing.T, test func(*testing.T, *sqlstore.DB)) {
	each(t, "sqlite", test, func(t *testing.T) (*sqlstore.DB, error) {
		return sqlstore.OpenSQLite(t.Context(), filepath.Join(t.TempDir(), "test.db"))
	})
	each(t, "postgres", test, func(t *testing.T) (*sqlstore.DB, error) {
		return sqlstore.OpenPostgres(t.Context(), DatabaseURL(t), 8)
	})
}

func each[S interface{ Close() error }](t *testing.T, name string, test func(*testing.T, S), open func(*testing.T) (S, error)) {
	t.Run(name, func(t *testing.T) {
		t.Parallel()
		store, err := open(t)
		require.NoError(t, err)
		t.Cleanup(func() { require.NoError(t, store.Close()) })
		test(t, store)
	})
}
