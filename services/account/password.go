package account

import (
	"context"
	"database/sql"

	"github.com/rivo/uniseg"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

const (
	minPasswordLength = 8
	maxPasswordLength = 256
)

func checkNewPassword(password string) error {
	if length := uniseg.GraphemeClusterCount(password); length < minPasswordLength || length > maxPasswordLength {
		return refusal.WeakPassword.New("Choose a password of %d to %d characters.", minPasswordLength, maxPasswordLength)
	}
	return nil
}

// verifyCallerPassword checks the password of a caller who is logged in, for a call that a stolen token must not make.
func (s *Service) verifyCallerPassword(ctx context.Context, password string) (user, error) {
	u, err := s.userByID(ctx, auth.CallerOf(ctx).UserID)
	if err != nil {
		return u, ifNoUser(err, auth.ErrSessionEnded)
	}
	if err := s.pay(ctx, s.db, passwordChecks.of(u.id)); err != nil {
		return u, err
	}
	ok, err := s.hasher.matches(ctx, password, u.passwordHash)
	if err == nil && !ok {
		err = refusal.BadCredentials.New("That is not your current password; type it again.")
	}
	return u, err
}

func (s publicAPI) ChangePassword(ctx context.Context, request *accountv1.ChangePasswordRequest) (*accountv1.ChangePasswordResponse, error) {
	if err := checkNewPassword(request.GetNewPassword()); err != nil {
		return nil, err
	}
	u, err := s.verifyCallerPassword(ctx, request.GetCurrentPassword())
	if err != nil {
		return nil, err
	}
	hash, err := s.hasher.hash(ctx, request.GetNewPassword())
	if err != nil {
		return nil, err
	}
	return &accountv1.ChangePasswordResponse{}, s.changeSessions(ctx, func(tx *sql.Tx) ([]string, error) {
		if err := s.lockVerifiedUser(ctx, tx, u); err != nil {
			return nil, err
		}
		if err := setPassword(ctx, tx, u.id, hash); err != nil {
			return nil, err
		}
		return deleteSessions(ctx, tx, `user_id = $1 AND id <> $2`, u.id, auth.CallerOf(ctx).SessionID)
	})
}

func setPassword(ctx context.Context, tx *sql.Tx, userID, hash string) error {
	if _, err := tx.ExecContext(ctx, `UPDATE users SET password_hash = $2, password_version = password_version + 1 WHERE id = $1`, userID, hash); err != nil {
		return err
	}
	_, err := nextBatch(ctx, tx)
	return err
}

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
		_, err = tx.ExecContext(ctx, `DELETE FROM users WHERE id = $1`, u.id)
		return ended, err
	})
	if err != nil {
		return nil, err
	}
	s.freeSeat(ctx, u.id)
	s.notifyLobby(ctx, append(contactIDs, u.id)...)
	return &accountv1.DeleteAccountResponse{}, nil
}
