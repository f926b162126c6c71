package account

import (
	"context"
	"maps"
	"slices"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/refusal"
	"github.com/corazones-online/corazones/internal/sqlstore"
)

// CheckSessions finds the sessions that a restore or a loss of the database has taken away, which
// WatchTrust never hears of.
func (s clusterAPI) CheckSessions(ctx context.Context, request *clusterv1.CheckSessionsRequest) (*clusterv1.CheckSessionsResponse, error) {
	if len(request.GetSessionIds()) > maxLookups {
		return nil, refusal.BadRequest.New("Ask about at most %d sessions at once.", maxLookups)
	}
	gone, err := s.absentFrom(ctx, "sessions", request.GetSessionIds())
	if err != nil {
		return nil, err
	}
	// A session that ends moves from one table to the other in one transaction, so this order misses none.
	vanished, err := s.absentFrom(ctx, "ended_sessions", gone)
	if len(vanished) > 0 {
		s.trust.addEnded(vanished) // for the replicas of an older version, which do not ask
		if err := recordLoss(ctx, s.db, databaseOlder); err != nil {
			s.env.Log.Error(lossAdvice[databaseOlder], "kind", databaseOlder, "error", err)
		}
	}
	return &clusterv1.CheckSessionsResponse{EndedSessionIds: gone}, err
}

func (s *Service) absentFrom(ctx context.Context, table string, sessionIDs []string) ([]string, error) {
	if len(sessionIDs) == 0 {
		return nil, nil
	}
	list, args := sqlstore.In(sessionIDs)
	found, err := sqlstore.Select(ctx, s.db, oneColumn[string], `SELECT id FROM `+table+` WHERE id IN `+list, args...)
	if err != nil {
		return nil, err
	}
	absent := map[string]bool{}
	for _, id := range sessionIDs {
		absent[id] = true
	}
	for _, id := range found {
		delete(absent, id)
	}
	return slices.Collect(maps.Keys(absent)), nil
}
