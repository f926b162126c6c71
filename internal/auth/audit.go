package auth

import (
	"context"
	"maps"
	"slices"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
)

const (
	auditInterval = 10 * time.Second
	auditBatch    = 500 // the most that account takes
)

// auditSessions asks account at each interval whether the sessions in use here still exist. A restored or
// lost database no longer knows of some, so account cannot announce their end.
func (t *Trust) auditSessions(ctx context.Context, account clusterv1.AccountServiceClient, onEnded func()) {
	ticker := time.NewTicker(auditInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		for batch := range slices.Chunk(t.sessionsInUse(), auditBatch) {
			ctx, cancel := context.WithTimeout(ctx, auditInterval)
			response, err := account.CheckSessions(ctx, &clusterv1.CheckSessionsRequest{SessionIds: batch})
			cancel()
			if err != nil {
				break // only an answer ends a session, so games go on while account or SQL is down
			}
			if ended := response.GetEndedSessionIds(); len(ended) > 0 {
				t.end(ended)
				onEnded()
			}
		}
	}
}

// sessionsInUse lists the sessions whose tokens have been accepted here, and would be again.
func (t *Trust) sessionsInUse() []string {
	sessions := map[string]bool{}
	for _, g := range t.verified.Values() {
		if !g.expired() && !t.Ended(g.caller.SessionID) {
			sessions[g.caller.SessionID] = true
		}
	}
	return slices.Collect(maps.Keys(sessions))
}
