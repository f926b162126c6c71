package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/pressly/goose/v3"
)

// migrationLock is the PostgreSQL advisory lock under which replicas take turns to migrate.
const migrationLock = 0x636f72617a6f6e

// Migrate applies the goose files in the migrations folder of files that a service has yet to apply.
// Migrations only add, so a database that a newer version has migrated is left as it is.
func (db *DB) Migrate(ctx context.Context, service string, files fs.FS) error {
	dialect := goose.DialectSQLite3
	if db.postgres {
		dialect = goose.DialectPostgres
		turn, err := db.lockMigrations(ctx)
		if err != nil {
			return err
		}
		defer turn.Rollback() //nolint:errcheck // it only holds the lock
	}
	migrations, err := fs.Sub(files, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, db.DB, migrations, goose.WithTableName(service+"_migrations"))
	if err == nil {
		_, err = provider.Up(ctx)
	}
	if err != nil {
		return fmt.Errorf("cannot migrate the %s tables: %w", service, err)
	}
	return nil
}

// lockMigrations returns a transaction that holds the lock. goose's own lock needs a session, and does not
// cover making its version table. A replica waits outside any transaction, since behind a pooler those who
// wait could take every connection from the one who migrates.
func (db *DB) lockMigrations(ctx context.Context) (*sql.Tx, error) {
	for {
		tx, err := db.BeginTx(ctx, nil)
		if err != nil {
			return nil, err
		}
		var locked bool
		if err = tx.QueryRowContext(ctx, "SELECT pg_try_advisory_xact_lock($1)", migrationLock).Scan(&locked); locked {
			return tx, nil
		}
		if err = errors.Join(err, tx.Rollback()); err != nil {
			return nil, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(25 * time.Millisecond):
		}
	}
}
