package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite" // registers the driver
)

const sqliteConnections = 4

// disk syncs the write-ahead log and makes the checkpoints. Temporary tables stay in memory, so that no write
// needs a new file.
var sqliteSettings = fmt.Sprintf("_txlock=immediate&_pragma=journal_mode(WAL)&_pragma=synchronous(NORMAL)&_pragma=foreign_keys(1)"+
	"&_pragma=temp_store(MEMORY)&_pragma=wal_autocheckpoint(0)&_pragma=journal_size_limit(%d)", maxLogSize)

// OpenSQLite opens the SQLite database at path, and makes it if it is missing. A commit is on the disk
// when it returns.
func OpenSQLite(ctx context.Context, path string) (*DB, error) {
	// It holds password hashes and signing keys, and SQLite would make it readable by all.
	if file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		_ = file.Close()
	} else if !errors.Is(err, os.ErrExist) {
		return nil, err
	}
	pool, err := connectSQLite(ctx, path, sqliteSettings, sqliteConnections)
	if err != nil {
		return nil, err
	}
	disk, err := openDisk(ctx, path)
	if err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	return &DB{DB: pool, disk: disk}, nil
}

// connectSQLite opens all of a pool's connections at once, while there are file descriptors to be had.
func connectSQLite(ctx context.Context, path, settings string, connections int) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	source := url.URL{
		Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: "mode=rw&_pragma=busy_timeout(10000)&" + settings,
	}
	pool, err := sql.Open("sqlite", source.String())
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	for range connections {
		conn, err := pool.Conn(ctx)
		if err == nil {
			defer conn.Close()
			_, err = conn.ExecContext(ctx, `SELECT COUNT(*) FROM sqlite_schema`) // the first read opens the log
		}
		if isDiskFault(err) {
			err = fmt.Errorf("%w; check that its disk has room, and can be written", err)
		}
		if err != nil {
			return nil, errors.Join(fmt.Errorf("cannot open %s: %w", path, err), pool.Close())
		}
	}
	return pool, nil
}

// Unsynced returns the same SQLite database on a connection of its own, whose commits do not wait for the
// disk. Such a commit survives a kill at once, and a power cut after syncInterval or the next commit
// through db. It is closed with db.
func (db *DB) Unsynced() *DB { return &DB{DB: db.disk.unsynced, disk: db.disk, unsynced: true} }

// CopySQLite writes the database at path, as it is at one moment, to a new file. A server may be using it.
func CopySQLite(ctx context.Context, path, to string) error {
	pool, err := connectSQLite(ctx, path, "", 1)
	if err != nil {
		return err
	}
	_, err = pool.ExecContext(ctx, `VACUUM INTO $1`, to)
	return errors.Join(err, pool.Close())
}
