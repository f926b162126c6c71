package sqlstore

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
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
	db := stdlib.OpenDB(*config)
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	db.SetConnMaxIdleTime(5 * time.Minute)
	if err := db.PingContext(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot use PostgreSQL at %s:%d: %w", config.Host, config.Port, err), db.Close())
	}
	return &DB{DB: db, postgres: true}, nil
}
