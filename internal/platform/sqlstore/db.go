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
	"strings"
)

// DB is a pool of connections to either database.
type DB struct {
	*sql.DB
	postgres bool
	disk     *disk // nil for PostgreSQL
	unsynced bool
}

// Close ends the connections.
func (db *DB) Close() error {
	if db.disk != nil {
		return errors.Join(db.disk.close(), db.DB.Close())
	}
	return db.DB.Close()
}

func (db *DB) write(ctx context.Context, do func() error) error {
	switch {
	case db.disk == nil:
		return do()
	case db.unsynced:
		return db.disk.write(ctx, do)
	}
	return db.disk.writeSynced(ctx, do)
}

// ExecContext runs a statement that writes. Every write goes through it or through Transact.
func (db *DB) ExecContext(ctx context.Context, statement string, args ...any) (result sql.Result, err error) {
	err = db.write(ctx, func() (err error) {
		result, err = db.DB.ExecContext(ctx, statement, args...)
		return err
	})
	return result, err
}

// ForUpdate ends a SELECT whose rows the transaction will change. SQLite needs no such lock: its
// transactions take turns.
func (db *DB) ForUpdate() string {
	if db.postgres {
		return " FOR UPDATE"
	}
	return ""
}

// Transact runs do in a transaction, and commits if it returns nil. On SQLite every other write waits
// meanwhile, those of the embedded Redis too, so do must not call Redis or another role.
func (db *DB) Transact(ctx context.Context, do func(*sql.Tx) error) error {
	return db.write(ctx, func() error {
		tx, err := db.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		defer tx.Rollback() //nolint:errcheck // it has nothing to undo after a commit, and do's error says more
		if err := do(tx); err != nil {
			return err
		}
		return tx.Commit()
	})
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

// Strings runs a query for one column of text, such as ids.
func Strings(ctx context.Context, q Querier, query string, args ...any) ([]string, error) {
	return Select(ctx, q, func(value *string) []any { return []any{value} }, query, args...)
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
