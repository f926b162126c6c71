package account

import (
	"context"
	"database/sql"
	"slices"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
)

var errOtherDatabase = refusal.Unavailable.New(
	"This account replica's database has none of the caller's signing keys; give every replica the same --database.")

// CheckSessions finds the sessions that a restore of the database has taken away, which WatchTrust never
// hears of.
func (s clusterAPI) CheckSessions(ctx context.Context, request *clusterv1.CheckSessionsRequest) (*clusterv1.CheckSessionsResponse, error) {
	asked := slices.Concat(request.GetSessionIds(), request.GetStreamSessionIds())
	if len(asked) > auth.MaxCheckedSessions {
		return nil, refusal.BadRequest.New("Ask about at most %d sessions at once.", auth.MaxCheckedSessions)
	}
	// One replica on a wrong database would otherwise end every session of the right one.
	keys, err := s.readKeys(ctx)
	if err != nil {
		return nil, err
	} else if !slices.ContainsFunc(keys, func(key signingKey) bool { return slices.Contains(request.GetKeyIds(), key.id) }) {
		return nil, errOtherDatabase
	}
	gone, err := s.absentFrom(ctx, "sessions", asked)
	if err != nil {
		return nil, err
	}
	if gone, err = s.absentFrom(ctx, "api_tokens", gone); err != nil {
		return nil, err
	}
	// A session that ends moves from one table to the other in one transaction, so this order misses none.
	vanished, err := s.absentFrom(ctx, "ended_sessions", gone)
	vanished = slices.DeleteFunc(vanished, func(id string) bool { return slices.Contains(request.GetStreamSessionIds(), id) })
	if len(vanished) > 0 {
		s.reportVanished(ctx, vanished)
	}
	return &clusterv1.CheckSessionsResponse{EndedSessionIds: gone}, err
}

// reportVanished tells the operator, and the processes of an older version, which do not ask.
func (s *Service) reportVanished(ctx context.Context, sessionIDs []string) {
	err := s.changeSessions(ctx, func(tx *sql.Tx) ([]string, error) { return sessionIDs, recordLoss(ctx, tx, databaseOlder) })
	if err != nil {
		s.env.Log.Error(lossAdvice[databaseOlder], "kind", databaseOlder, "error", err)
	}
}

func (s *Service) absentFrom(ctx context.Context, table string, sessionIDs []string) ([]string, error) {
	if len(sessionIDs) == 0 {
		return nil, nil
	}
	list, args := sqlstore.In(sessionIDs)
	found, err := sqlstore.Strings(ctx, s.db, `SELECT id FROM `+table+` WHERE id IN `+list, args...)
	if err != nil {
		return nil, err
	}
	absent := slices.Compact(slices.Sorted(slices.Values(sessionIDs)))
	return slices.DeleteFunc(absent, func(id string) bool { return slices.Contains(found, id) }), nil
}
