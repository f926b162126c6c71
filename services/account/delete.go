package account

import (
	"context"
	"database/sql"
	"errors"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

const (
	// retellDelay is how long after a deletion, or a failure to report it, lobby is told again. By then
	// no replica takes the user's tokens, so they cannot have left their name anywhere new.
	retellDelay    = 5 * time.Second
	retellInterval = time.Second
	retellTimeout  = 10 * time.Second
	retellBatch    = 100
)

func (s publicAPI) DeleteAccount(ctx context.Context, request *accountv1.DeleteAccountRequest) (*accountv1.DeleteAccountResponse, error) {
	u, err := s.verifyCallerPassword(ctx, request.GetPassword())
	if err != nil {
		return nil, err
	}
	var contactIDs []string
	err = s.changeSessions(ctx, func(tx *sql.Tx) (ended []string, err error) {
		if err := s.lockVerifiedUser(ctx, tx, u); err != nil {
			return nil, err
		}
		contactIDs, err = sqlstore.Select(ctx, tx, oneColumn[string],
			`SELECT other_id FROM contacts WHERE user_id = $1 AND relation <> $2`, u.id, int64(blocked))
		if err != nil {
			return nil, err
		}
		if ended, err = deleteSessions(ctx, tx, `user_id = $1`, u.id); err != nil {
			return nil, err
		}
		return ended, deleteUser(ctx, tx, u)
	})
	if err != nil {
		return nil, err
	}
	s.freeSeat(ctx, u.id, true)
	s.notifyLobby(ctx, append(contactIDs, u.id)...)
	return &accountv1.DeleteAccountResponse{}, nil
}

func deleteUser(ctx context.Context, tx *sql.Tx, u user) error {
	var muteEnd int64
	if err := tx.QueryRowContext(ctx, `DELETE FROM users WHERE id = $1 RETURNING mute_end_time`, u.id).Scan(&muteEnd); err != nil {
		return err
	}
	// The first release mutes only the user, and an inherited mute may cover only some of this name's shapes.
	if err := muteName(ctx, tx, u.name, muteEnd); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, `INSERT INTO deleted_users (id, tell_time) VALUES ($1, $2)`, u.id, time.Now().Add(retellDelay).UnixMilli())
	return err
}

// retellDeletions tells lobby of each deletion until it confirms one. Replicas may both do so: lobby takes repeats.
func (s *Service) retellDeletions(ctx context.Context) error {
	due, err := sqlstore.Select(ctx, s.db, oneColumn[string],
		`SELECT id FROM deleted_users WHERE tell_time <= $1 ORDER BY tell_time LIMIT $2`, time.Now().UnixMilli(), retellBatch)
	if err != nil {
		return err
	}
	for _, id := range due {
		call, cancel := context.WithTimeout(ctx, retellTimeout)
		_, failure := s.env.Lobby.FreeSeat(call, &clusterv1.FreeSeatRequest{UserId: id, Deleted: true})
		cancel()
		// One that fails goes to the back, so that it cannot hold up the rest.
		next := sql.NullInt64{Int64: time.Now().Add(retellDelay).UnixMilli(), Valid: failure != nil}
		_, err := s.db.ExecContext(ctx, `UPDATE deleted_users SET tell_time = $2 WHERE id = $1`, id, next)
		if err := errors.Join(failure, err); err != nil {
			return err
		}
	}
	return nil
}

// deletedAmong returns those of some ids whose accounts are known to have been deleted.
func (s *Service) deletedAmong(ctx context.Context, userIDs ...string) ([]string, error) {
	if len(userIDs) == 0 {
		return nil, nil
	}
	list, args := sqlstore.In(userIDs)
	return sqlstore.Select(ctx, s.db, oneColumn[string], `SELECT id FROM deleted_users WHERE id IN `+list, args...)
}
