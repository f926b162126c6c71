package auth

import (
	"context"
	"maps"
	"slices"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
)

const (
	auditInterval = 10 * time.Second
	// MaxCheckedSessions is how many sessions one call of CheckSessions may ask about.
	MaxCheckedSessions = 500
)

// audit asks account whether the sessions in use here still exist. A restored database no longer knows of
// some, so account cannot announce their end. Only an answer ends a session, so games go on while account
// or SQL is down.
func (t *Trust) audit(ctx context.Context, account clusterv1.AccountServiceClient, ports []Streams) (failure error) {
	hasToken, keyIDs := t.sessionsInUse(ports)
	for batch := range slices.Chunk(slices.Collect(maps.Keys(hasToken)), MaxCheckedSessions) {
		request := &clusterv1.CheckSessionsRequest{KeyIds: keyIDs}
		for _, id := range batch {
			if hasToken[id] {
				request.SessionIds = append(request.SessionIds, id)
			} else {
				request.StreamSessionIds = append(request.StreamSessionIds, id)
			}
		}
		response, err := account.CheckSessions(ctx, request)
		if err != nil && status.Code(err) != codes.Unimplemented { // which is an account that has yet to be upgraded
			failure = err // the next batch may reach another replica
		}
		if ended := response.GetEndedSessionIds(); len(ended) > 0 {
			t.end(ended)
			endSessions(ports, ended...)
		}
	}
	return failure
}

// sessionsInUse returns the sessions that have a stream or an accepted token, with true for a token, and
// the keys that vouch for them. It leaves out those of other keys, which the database of these keys would
// take for lost.
func (t *Trust) sessionsInUse(ports []Streams) (hasToken map[string]bool, keyIDs []string) {
	var streaming []Caller
	for _, streams := range ports {
		streaming = append(streaming, streams.Callers()...)
	}
	grants := t.verified.Values()
	t.mu.RLock()
	defer t.mu.RUnlock()
	hasToken = map[string]bool{}
	for _, caller := range streaming {
		if caller.SessionID != "" && t.checkCaller(caller) == nil {
			hasToken[caller.SessionID] = false
		}
	}
	for _, g := range grants {
		if t.checkGrant(g) == nil {
			hasToken[g.caller.SessionID] = true
		}
	}
	return hasToken, slices.Collect(maps.Keys(t.keys))
}
