package sqlstore

import (
	"context"
	"fmt"
	"io/fs"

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
		// goose's own lock is polled by the second, and does not cover making its version table.
		turn, err := db.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		defer turn.Rollback() //nolint:errcheck // it only holds the lock
		if _, err := turn.ExecContext(ctx, "SELECT pg_advisory_xact_lock($1)", migrationLock); err != nil {
			return err
		}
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
