package account

import (
	"context"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
)

// afterword is the context for a step that follows a call's real work: it runs even if the caller has
// hung up, and cannot hold the answer back for long.
func afterword(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
}

// notifyLobby lets open lobby streams show a change at once. The change stands whether or not lobby hears.
func (s *Service) notifyLobby(ctx context.Context, userIDs ...string) {
	ctx, cancel := afterword(ctx)
	defer cancel()
	if _, err := s.env.Lobby.NotifyRelations(ctx, &clusterv1.NotifyRelationsRequest{UserIds: userIDs}); err != nil {
		s.env.Log.Debug("lobby was not told of changed relations", "error", err)
	}
}

// freeSeat spares a table the wait for a user who cannot come back. If lobby is down, the clocks free it.
func (s *Service) freeSeat(ctx context.Context, userID string) {
	ctx, cancel := afterword(ctx)
	defer cancel()
	if _, err := s.env.Lobby.FreeSeat(ctx, &clusterv1.FreeSeatRequest{UserId: userID}); err != nil {
		s.env.Log.Warn("lobby did not free the seat of a user who is gone", "user", userID, "error", err)
	}
}
