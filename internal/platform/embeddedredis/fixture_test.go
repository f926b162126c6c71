package embeddedredis_test

import (
	"fmt"
	"path/filepath"
	"sync"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/embeddedredis"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
)

// store is an embedded Redis, a client of it, and its database.
type store struct {
	*redis.Client
	t     *testing.T
	dir   string
	db    *sqlstore.DB
	close func()
}

func open(t *testing.T, dir string) *store {
	s, err := tryOpen(t, dir)
	require.NoError(t, err)
	return s
}

func tryOpen(t *testing.T, dir string) (*store, error) {
	db, err := sqlstore.OpenSQLite(t.Context(), filepath.Join(dir, "test.db"))
	require.NoError(t, err)
	server, err := embeddedredis.Open(t.Context(), db, filepath.Join(dir, "live.json"))
	if err != nil {
		require.NoError(t, db.Close())
		return nil, err
	}
	s := &store{Client: server.Client(), t: t, dir: dir, db: db}
	s.close = sync.OnceFunc(func() {
		require.NoError(t, s.Close())
		require.NoError(t, server.Close())
		require.NoError(t, db.Close())
	})
	t.Cleanup(s.close)
	return s, nil
}

// afterKill opens what a kill at this moment would leave.
func (s *store) afterKill() *store {
	dir := s.t.TempDir()
	require.NoError(s.t, sqlstore.CopySQLite(s.t.Context(), filepath.Join(s.dir, "test.db"), filepath.Join(dir, "test.db")))
	return open(s.t, dir)
}

// contents describes every key, as a client sees it.
func (s *store) contents() map[string]string {
	ctx, all := s.t.Context(), map[string]string{}
	keys, err := s.Keys(ctx, "*").Result()
	require.NoError(s.t, err)
	for _, key := range keys {
		kind := s.Type(ctx, key).Val()
		read := map[string][]any{
			"string": {"GET", key}, "list": {"LRANGE", key, 0, -1}, "hash": {"HGETALL", key}, "set": {"SMEMBERS", key},
			"zset": {"ZRANGE", key, 0, -1, "WITHSCORES"},
		}[kind]
		content, err := s.Do(ctx, read...).Result()
		require.NoError(s.t, err)
		all[key] = fmt.Sprintf("%s %q for %.0f h", kind, content, max(0, s.PTTL(ctx, key).Val().Hours()))
	}
	return all
}

// number runs a query on the connection that saves the store.
func (s *store) number(query string) (n int) {
	require.NoError(s.t, s.db.Unsynced().QueryRowContext(s.t.Context(), query).Scan(&n))
	return n
}

// rowsWritten counts the rows that do makes the store write, those of its clock apart.
func (s *store) rowsWritten(do func()) int {
	const query = `SELECT total_changes()`
	clock, before := s.number(`SELECT clock FROM live_store`), s.number(query)
	if do(); s.number(`SELECT clock FROM live_store`) != clock {
		before++
	}
	return s.number(query) - before
}

// fillDisk leaves no room for another page, which SQLite reports as it does a full disk.
func (s *store) fillDisk() (free func()) {
	s.number(`PRAGMA max_page_count = 1`)
	return func() { s.number(`PRAGMA max_page_count = 1000000`) }
}
