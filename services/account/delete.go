package account

import (
	"context"
	"database/sql"
	"errors"

	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

func (s publicAPI) DeleteAccount(ctx context.Context, request *accountv1.DeleteAccountRequest) (*accountv1.DeleteAccountResponse, error) {
	u, err := s.verifyCallerPassword(ctx, request.GetPassword())
	if err != nil && !errors.Is(err, errGuest) { // a guest's session is all the proof that they have
		return nil, err
	}
	var contactIDs []string
	err = s.changeSessions(ctx, func(tx *sql.Tx) (ended []string, err error) {
		if err := s.lockVerifiedUser(ctx, tx, u); err != nil {
			return nil, err
		}
		contactIDs, err = sqlstore.Strings(ctx, tx,
			`SELECT other_id FROM contacts WHERE user_id = $1 AND relation <> $2`, u.id, int64(blocked))
		if err != nil {
			return nil, err
		}
		return deleteUser(ctx, tx, u)
	})
	if err != nil {
		return nil, err
	}
	s.freeSeat(ctx, u.id, true)
	s.notifyLobby(ctx, append(contactIDs, u.id)...)
	return &accountv1.DeleteAccountResponse{}, nil
}

// deleteUser deletes a locked user, and returns their sessions.
func deleteUser(ctx context.Context, tx *sql.Tx, u user) (ended []string, err error) {
	if ended, err = deleteSessionsAndTokens(ctx, tx, u.id); err != nil {
		return nil, err
	}
	var muteEnd int64
	if err := tx.QueryRowContext(ctx, `DELETE FROM users WHERE id = $1 RETURNING username, mute_end_time`, u.id).Scan(&u.name, &muteEnd); err != nil {
		return nil, err
	}
	// The first release mutes only the user, and an inherited mute may cover only some of this name's shapes.
	if err := muteName(ctx, tx, u.name, muteEnd); err != nil {
		return nil, err
	}
	if u.formerName != "" { // which they could now register again
		if err := muteName(ctx, tx, u.formerName, muteEnd); err != nil {
			return nil, err
		}
	}
	if _, err := tx.ExecContext(ctx, `UPDATE audit_log SET former_name = '' WHERE user_id = $1`, u.id); err != nil {
		return nil, err
	}
	_, err = tx.ExecContext(ctx, `INSERT INTO deleted_users (id, tell_time) VALUES ($1, $2)`, u.id, nextTellTime())
	return ended, err
}

// deletedAmong returns those of some ids whose accounts are known to have been deleted.
func (s *Service) deletedAmong(ctx context.Context, userIDs ...string) ([]string, error) {
	if len(userIDs) == 0 {
		return nil, nil
	}
	list, args := sqlstore.In(userIDs)
	return sqlstore.Strings(ctx, s.db, `SELECT id FROM deleted_users WHERE id IN `+list, args...)
}
