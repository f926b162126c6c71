package account

import (
	"context"
	"database/sql"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

var errBadCredentials = refusal.BadCredentials.New("The username or the password is wrong; check both.")

func (s publicAPI) Login(ctx context.Context, request *accountv1.LoginRequest) (response *accountv1.LoginResponse, err error) {
	err = s.limitGuesses(ctx, passwordGuessing, request.GetUsername(), func() (err error) {
		response, err = s.logIn(ctx, request.GetUsername(), request.GetPassword())
		return err
	})
	s.metrics.logins.WithLabelValues(loginResult(err)).Inc()
	return response, err
}

func (s *Service) logIn(ctx context.Context, name, password string) (*accountv1.LoginResponse, error) {
	// An unknown name goes on with no hash, so that it is refused in the same time as a wrong password.
	u, err := s.userByAnyName(ctx, name)
	if ifNoUser(err, nil) != nil {
		return nil, err
	}
	if ok, err := s.hasher.matches(ctx, password, u.passwordHash); err != nil {
		return nil, err
	} else if !ok {
		return nil, errBadCredentials
	}
	var stronger string
	if s.hasher.outdated(u.passwordHash) {
		stronger, _ = s.hasher.hash(ctx, password) // if the hasher is busy, a later login does it
	}
	response := &accountv1.LoginResponse{User: u.public()}
	return response, s.changeSessions(ctx, func(tx *sql.Tx) (ended []string, err error) {
		if err := s.lockVerifiedUser(ctx, tx, u); err != nil {
			return nil, err
		}
		if stronger != "" {
			if _, err := tx.ExecContext(ctx, `UPDATE users SET password_hash = $2 WHERE id = $1`, u.id, stronger); err != nil {
				return nil, err
			}
		}
		if ended, err = makeRoomForSession(ctx, tx, u.id); err != nil {
			return nil, err
		}
		response.Session, err = s.startSession(ctx, tx, u)
		return ended, err
	})
}

// lockVerifiedUser locks a user whose password has been checked, unless it has changed since or they are
// banned. The check is too slow to do under the lock.
func (s *Service) lockVerifiedUser(ctx context.Context, tx *sql.Tx, verified user) error {
	switch now, err := s.lockUser(ctx, tx, verified.id); {
	case err != nil:
		return ifNoUser(err, errBadCredentials)
	case now.passwordVersion != verified.passwordVersion:
		return errBadCredentials
	case now.isBanned():
		return now.errBanned()
	}
	return nil
}
