package account

import (
	"context"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
)

// notifyLobby lets open lobby streams show a change at once. The change stands whether or not lobby hears.
func (s *Service) notifyLobby(ctx context.Context, userIDs ...string) {
	ctx, cancel := followUpContext(ctx)
	defer cancel()
	if _, err := s.env.Lobby.NotifyRelations(ctx, &clusterv1.NotifyRelationsRequest{UserIds: userIDs}); err != nil {
		s.env.Log.Debug("lobby was not told of changed relations", "error", err)
	}
}

// freeSeat spares a table the wait for a user who cannot come back. If lobby is down, the clocks free the
// seat, and retellDeletions has a deleted user's name removed.
func (s *Service) freeSeat(ctx context.Context, userID string, deleted bool) {
	ctx, cancel := followUpContext(ctx)
	defer cancel()
	if _, err := s.env.Lobby.FreeSeat(ctx, &clusterv1.FreeSeatRequest{UserId: userID, Deleted: deleted}); err != nil {
		s.env.Log.Warn("lobby did not free the seat of a user who is gone", "user", userID, "error", err)
	}
}
