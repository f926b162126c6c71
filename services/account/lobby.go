package account

import (
	"context"
	"database/sql"
	"errors"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

const (
	// retellDelay is how long after a deletion, a ban or a new name, or a failure to report one, lobby is told
	// again. By then no replica takes the user's old tokens, so they cannot have left their name anywhere new.
	retellDelay    = 5 * time.Second
	retellInterval = time.Second
	retellTimeout  = 10 * time.Second
	retellBatch    = 100
)

func nextTellTime() int64 { return time.Now().Add(retellDelay).UnixMilli() }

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

// tellLobby has a ban or a new name shown at once. If lobby is down, retellChanges does it later.
func (s *Service) tellLobby(ctx context.Context, u user) {
	ctx, cancel := followUpContext(ctx)
	defer cancel()
	if err := s.updateLobby(ctx, u); err != nil {
		s.env.Log.Debug("lobby was not told of a ban or a new name, and will be told later", "error", err)
	}
}

func (s *Service) updateLobby(ctx context.Context, u user) error {
	_, err := s.env.Lobby.UpdateUser(ctx, &clusterv1.UpdateUserRequest{
		Person: &lobbyv1.Person{UserId: u.id, Name: u.name, Guest: u.guest, Program: u.program}, Banned: u.isBanned(),
	})
	return err
}

func (s *Service) retellChanges(ctx context.Context) error {
	return s.retell(ctx, "users", func(ctx context.Context, id string) error {
		u, err := s.userByID(ctx, id)
		if err != nil {
			return ifNoUser(err, nil)
		}
		return s.updateLobby(ctx, u)
	})
}

func (s *Service) retellDeletions(ctx context.Context) error {
	return s.retell(ctx, "deleted_users", func(ctx context.Context, id string) error {
		_, err := s.env.Lobby.FreeSeat(ctx, &clusterv1.FreeSeatRequest{UserId: id, Deleted: true})
		return err
	})
}

// retell tells lobby of each row of a table whose tell_time has come, until it confirms. Replicas may both do so:
// lobby takes repeats.
func (s *Service) retell(ctx context.Context, table string, tell func(ctx context.Context, userID string) error) error {
	type row struct {
		id       string
		tellTime int64
	}
	due, err := sqlstore.Select(ctx, s.db, func(r *row) []any { return []any{&r.id, &r.tellTime} },
		`SELECT id, tell_time FROM `+table+` WHERE tell_time <= $1 ORDER BY tell_time LIMIT $2`, time.Now().UnixMilli(), retellBatch)
	if err != nil {
		return err
	}
	for _, r := range due {
		call, cancel := context.WithTimeout(ctx, retellTimeout)
		failure := tell(call, r.id)
		cancel()
		// One that fails goes to the back, so that it cannot hold up the rest. One that has changed again keeps its new time.
		next := sql.NullInt64{Int64: nextTellTime(), Valid: failure != nil}
		_, err := s.db.ExecContext(ctx, `UPDATE `+table+` SET tell_time = $2 WHERE id = $1 AND tell_time = $3`, r.id, next, r.tellTime)
		if err := errors.Join(failure, err); err != nil {
			return err
		}
	}
	return nil
}
