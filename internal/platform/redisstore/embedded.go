package redisstore

import (
	"context"

	"github.com/corazones-online/corazones/internal/platform/embeddedredis"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
)

// OpenEmbedded starts a Redis inside this process, which keeps its keys in a SQLite database. It imports
// the file liveJSON if there is one.
func OpenEmbedded(ctx context.Context, db *sqlstore.DB, liveJSON string) (*Store, error) {
	server, err := embeddedredis.Open(ctx, db, liveJSON)
	if err != nil {
		return nil, err
	}
	return &Store{UniversalClient: server.Client(), prefix: DefaultPrefix, embedded: server}, nil
}
