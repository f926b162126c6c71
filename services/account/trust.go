package account

import (
	"cmp"
	"context"
	"database/sql"
	"time"

	"google.golang.org/grpc"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/role"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
)

const trustPollInterval = 500 * time.Millisecond

// WatchTrust serves from memory, so it goes on while SQL is down.
func (s clusterAPI) WatchTrust(_ *clusterv1.WatchTrustRequest, stream grpc.ServerStreamingServer[clusterv1.WatchTrustResponse]) error {
	var position int
	for {
		update, next, changed := s.trust.since(position)
		if err := stream.Send(update); err != nil {
			return err
		}
		position = next
		select {
		case <-changed:
		case <-stream.Context().Done():
			return stream.Context().Err()
		}
	}
}

// recordEnded tells the other replicas of ended sessions. The head row stays locked until the commit, so
// batches become visible in the order of their numbers, and a reader cannot pass one that commits late.
// Times or a sequence would not promise that.
func recordEnded(ctx context.Context, tx *sql.Tx, sessionIDs []string) error {
	batch, err := nextBatch(ctx, tx)
	if err != nil {
		return err
	}
	for _, id := range sessionIDs {
		if _, err := tx.ExecContext(ctx, `INSERT INTO ended_sessions (id, batch, end_time) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
			id, batch, time.Now().UnixMilli()); err != nil {
			return err
		}
	}
	return nil
}

// nextBatch also advances the store mark. A ban or a new password therefore takes a batch even if it ends
// no session, so that a restore which takes it back is reported.
func nextBatch(ctx context.Context, tx *sql.Tx) (batch int64, err error) {
	err = tx.QueryRowContext(ctx, `UPDATE ended_sessions_head SET batch = batch + 1 RETURNING batch`).Scan(&batch)
	return batch, err
}

// followTrust keeps the feed current with what any replica writes.
func (s *Service) followTrust(ctx context.Context) {
	var batch int64
	reread := time.Now()
	role.Every(ctx, s.env.Log, "read keys and ended sessions", trustPollInterval, func(ctx context.Context) (err error) {
		// A failover of SQL can rewind the batch numbers, so start over after a failure, and now and then.
		if time.Since(reread) > time.Minute {
			batch, reread = 0, time.Now()
		}
		ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
		defer cancel()
		batch, err = s.readTrust(ctx, batch)
		return err
	})
}

// readTrust gives the feed the keys, and the sessions that ended after a batch. It returns the last batch
// that it has seen, or zero with an error.
func (s *Service) readTrust(ctx context.Context, after int64) (int64, error) {
	keys, err := s.readKeys(ctx)
	if err != nil || len(keys) == 0 {
		return 0, cmp.Or(err, errNoKeys)
	}
	s.trust.setKeys(keys)
	ended, err := sqlstore.Select(ctx, s.db, func(id *string) []any { return []any{id, &after} },
		`SELECT id, batch FROM ended_sessions WHERE batch > $1 AND end_time > $2 ORDER BY batch`,
		after, time.Now().Add(-auth.EndedSessionMemory).UnixMilli())
	if err != nil {
		return 0, err
	}
	s.trust.addEnded(ended)
	s.metrics.trustReadTime.SetToCurrentTime()
	return after, nil
}
