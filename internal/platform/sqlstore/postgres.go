package sqlstore

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

const (
	// recheckAfter is how long a connection is trusted to lead to the primary.
	recheckAfter = time.Second
	// checkedAt is where a connection keeps the time of its last check.
	checkedAt = "checked at"
)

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
	// The default mode names its statements, which a pooler such as PgBouncer does not keep between transactions.
	if config.DefaultQueryExecMode == pgx.QueryExecModeCacheStatement {
		config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	config.ValidateConnect = requirePrimary
	db := stdlib.OpenDB(*config, stdlib.OptionResetSession(recheckPrimary),
		stdlib.OptionShouldPing(func(context.Context, stdlib.ShouldPingParams) bool { return false })) // the recheck is the ping
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	db.SetConnMaxIdleTime(5 * time.Minute)
	if err := db.PingContext(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot use PostgreSQL at %s:%d: %w", config.Host, config.Port, err), db.Close())
	}
	return &DB{DB: db, postgres: true}, nil
}

// requirePrimary refuses a server that takes no writes, so that the next host in the URL is tried.
func requirePrimary(ctx context.Context, conn *pgconn.PgConn) error {
	conn.CustomData()[checkedAt] = time.Now()
	return pgconn.ValidateConnectTargetSessionAttrsReadWrite(ctx, conn)
}

// recheckPrimary drops a pooled connection whose server has gone or been demoted. To wait for a write to
// fail would leave those that only read on the old server for ever.
func recheckPrimary(ctx context.Context, conn *pgx.Conn) error {
	checked, _ := conn.PgConn().CustomData()[checkedAt].(time.Time)
	if time.Since(checked) > recheckAfter && requirePrimary(ctx, conn.PgConn()) != nil {
		return driver.ErrBadConn
	}
	return nil
}
