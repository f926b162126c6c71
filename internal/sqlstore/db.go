// Package sqlstore connects to PostgreSQL or SQLite, which run the same SQL.
//
// To stay common to both, queries use $1 placeholders and ON CONFLICT, and columns are TEXT, BYTEA, BIGINT
// (times too, as Unix milliseconds), DOUBLE PRECISION or BOOLEAN.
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
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	_ "modernc.org/sqlite" // registers the driver
)

// DB is a pool of connections to either database.
type DB struct {
	*sql.DB
	postgres bool
}

// OpenPostgres connects to the PostgreSQL that a URL names, with at most the given number of connections.
func OpenPostgres(ctx context.Context, rawURL string, connections int) (*DB, error) {
	// The parser's own error may quote the password.
	errURL := errors.New("the URL must look like postgres://user:password@host:port/database, with any @, /, # or % in the password percent-encoded")
	if !strings.HasPrefix(rawURL, "postgres://") && !strings.HasPrefix(rawURL, "postgresql://") {
		return nil, errURL
	}
	config, err := pgx.ParseConfig(rawURL)
	if _, badFile := errors.AsType[*os.PathError](err); badFile {
		return nil, errors.Unwrap(err)
	} else if err != nil {
		return nil, errURL
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = 3 * time.Second
	}
	db := stdlib.OpenDB(*config)
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	db.SetConnMaxIdleTime(5 * time.Minute)
	if err := db.PingContext(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot use PostgreSQL at %s:%d: %w", config.Host, config.Port, err), db.Close())
	}
	return &DB{db, true}, nil
}

// OpenSQLite opens the SQLite database at path, and makes it if it is missing.
func OpenSQLite(ctx context.Context, path string) (*DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	// It holds password hashes and signing keys, and SQLite would make it readable by all.
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	_ = file.Close()
	source := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: "_pragma=busy_timeout(10000)&_pragma=journal_mode(WAL)&_pragma=foreign_keys(1)&_txlock=immediate",
	}
	db, err := sql.Open("sqlite", source.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(4)
	db.SetMaxIdleConns(4)
	if err := db.PingContext(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open %s: %w", path, err), db.Close())
	}
	return &DB{db, false}, nil
}

// ForUpdate ends a SELECT whose rows the transaction will change. SQLite needs no such lock: its
// transactions take turns.
func (db *DB) ForUpdate() string {
	if db.postgres {
		return " FOR UPDATE"
	}
	return ""
}

// Transact runs do in a transaction, and commits if it returns nil.
func (db *DB) Transact(ctx context.Context, do func(*sql.Tx) error) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it has nothing to undo after a commit, and do's error says more
	if err := do(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// Querier is a DB or a transaction.
type Querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
}

// Select runs a query and returns its rows. columns says where in a T each column goes.
func Select[T any](ctx context.Context, q Querier, columns func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := q.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		var row T
		if err := rows.Scan(columns(&row)...); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

// Changes runs a statement, and reports whether it changed a row.
func Changes(ctx context.Context, q Querier, statement string, args ...any) (bool, error) {
	result, err := q.ExecContext(ctx, statement, args...)
	if err != nil {
		return false, err
	}
	rows, err := result.RowsAffected()
	return rows > 0, err
}

// In returns the parenthesised list for an IN clause, and args with the values added. There must be at
// least one value.
func In[T any](values []T, args ...any) (string, []any) {
	marks := make([]string, len(values))
	for i, value := range values {
		args = append(args, value)
		marks[i] = fmt.Sprintf("$%d", len(args))
	}
	return "(" + strings.Join(marks, ", ") + ")", args
}
