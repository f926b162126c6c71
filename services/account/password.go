package account

import (
	"context"
	"database/sql"

	"github.com/rivo/uniseg"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/refusal"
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
	u, err := s.registeredCaller(ctx)
	if err != nil {
		return u, err
	}
	if err := s.limiter.Pay(ctx, s.db, passwordChecks.Of(u.id)); err != nil {
		return u, err
	}
	ok, err := s.hasher.matches(ctx, password, u.passwordHash)
	if err == nil && !ok {
		err = refusal.BadCredentials.New("That is not your current password; type it again.")
	}
	return u, err
}

// requestHash is what is stored of a request_id, which may be any text or none.
func requestHash(requestID string) string {
	if requestID == "" {
		return ""
	}
	return hashToken(requestID)
}

// passwordSetBy reports whether a call is a repeat of the one that set the user's password.
func (u *user) passwordSetBy(requestID string) bool {
	return requestID != "" && u.passwordRequest == requestHash(requestID)
}

func (s publicAPI) ChangePassword(ctx context.Context, request *accountv1.ChangePasswordRequest) (*accountv1.ChangePasswordResponse, error) {
	err := s.changePassword(ctx, request)
	// Looking afterwards also finds a first call that was still running when its repeat arrived.
	if refusal.BadCredentials.Matches(err) {
		if u, err := s.callingUser(ctx); err != nil || u.passwordSetBy(request.GetRequestId()) {
			return &accountv1.ChangePasswordResponse{}, err
		}
	}
	return &accountv1.ChangePasswordResponse{}, err
}

func (s *Service) changePassword(ctx context.Context, request *accountv1.ChangePasswordRequest) error {
	if err := checkNewPassword(request.GetNewPassword()); err != nil {
		return err
	}
	u, err := s.verifyCallerPassword(ctx, request.GetCurrentPassword())
	if err != nil {
		return err
	}
	hash, err := s.hasher.hash(ctx, request.GetNewPassword())
	if err != nil {
		return err
	}
	return s.changeSessions(ctx, func(tx *sql.Tx) ([]string, error) {
		if err := s.lockVerifiedUser(ctx, tx, u); err != nil {
			return nil, err
		}
		if err := setPassword(ctx, tx, u.id, hash, request.GetRequestId()); err != nil {
			return nil, err
		}
		return deleteSessions(ctx, tx, `user_id = $1 AND id <> $2`, u.id, auth.CallerOf(ctx).SessionID)
	})
}

func setPassword(ctx context.Context, tx *sql.Tx, userID, hash, requestID string) error {
	if _, err := tx.ExecContext(ctx, `UPDATE users SET password_hash = $2, password_request = $3, password_version = password_version + 1 WHERE id = $1`,
		userID, hash, requestHash(requestID)); err != nil {
		return err
	}
	_, err := nextBatch(ctx, tx)
	return err
}
