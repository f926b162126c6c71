package account

import (
	"context"
	"database/sql"
	"errors"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
)

// storeMark is the row of store_mark. Each store remembers the other, so the one that survives shows that
// the other was lost. The generation rises only here, after the comparison, so a restored database cannot
// catch up with Redis's copy before it is noticed.
type storeMark struct {
	databaseID, redisID  string
	generation, activity int64
}

// CompareStores writes only if something has changed.
func (s clusterAPI) CompareStores(ctx context.Context, copied *clusterv1.CompareStoresRequest) (*clusterv1.CompareStoresResponse, error) {
	stored, next, _, err := compareMarks(ctx, s.db, "", copied)
	if errors.Is(err, sql.ErrNoRows) || err == nil && (next != stored || copied.GetDatabaseId() != stored.databaseID) {
		err = s.db.Transact(ctx, func(tx *sql.Tx) (err error) {
			next, err = s.advanceMark(ctx, tx, copied)
			return err
		})
	}
	return &clusterv1.CompareStoresResponse{DatabaseId: next.databaseID, Generation: next.generation}, err
}

func (s *Service) advanceMark(ctx context.Context, tx *sql.Tx, copied *clusterv1.CompareStoresRequest) (storeMark, error) {
	if _, err := tx.ExecContext(ctx, `
		INSERT INTO store_mark (only_row, database_id, generation, activity, redis_id) VALUES (1, $1, 0, 0, $2) ON CONFLICT DO NOTHING`,
		ids.New(), copied.GetRedisId()); err != nil {
		return storeMark{}, err
	}
	_, next, losses, err := compareMarks(ctx, tx, s.db.ForUpdate(), copied)
	if err != nil {
		return next, err
	}
	for _, kind := range losses {
		if err := recordLoss(ctx, tx, kind); err != nil {
			return next, err
		}
	}
	_, err = tx.ExecContext(ctx, `UPDATE store_mark SET generation = $1, activity = $2, redis_id = $3`, next.generation, next.activity, next.redisID)
	return next, err
}

// compareMarks returns the stored mark, the one that should replace it, and what Redis's copy shows to be lost.
func compareMarks(ctx context.Context, q sqlstore.Querier, lock string, copied *clusterv1.CompareStoresRequest) (stored, next storeMark, losses []loss, err error) {
	if err := q.QueryRowContext(ctx, `SELECT database_id, redis_id, generation, activity FROM store_mark`+lock).
		Scan(&stored.databaseID, &stored.redisID, &stored.generation, &stored.activity); err != nil {
		return stored, next, nil, err
	}
	next = stored
	var hasUsers bool
	if err := q.QueryRowContext(ctx, `
		SELECT batch + (SELECT COALESCE(MAX(refresh_time), 0) FROM sessions), EXISTS (SELECT 1 FROM users) FROM ended_sessions_head`).
		Scan(&next.activity, &hasUsers); err != nil {
		return stored, next, nil, err
	}
	switch id := copied.GetDatabaseId(); {
	case id == "" && copied.GetHasTables() && !hasUsers, id != "" && id != stored.databaseID:
		losses = append(losses, databaseLost)
	case copied.GetGeneration() > stored.generation:
		losses, next.generation = append(losses, databaseOlder), copied.GetGeneration()
	}
	if next.redisID = copied.GetRedisId(); next.redisID != stored.redisID {
		losses = append(losses, redisLost)
	}
	if copied.GetChanged() || next.activity != stored.activity {
		next.generation++
	}
	return stored, next, losses, nil
}
