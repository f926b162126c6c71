package account

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"strings"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
)

// userByIDOrName tries the id first, so that nobody escapes a ban by taking another's id as their name.
func (s *Service) userByIDOrName(ctx context.Context, text string) (user, error) {
	u, err := s.userByID(ctx, strings.TrimSpace(text))
	if errors.Is(err, errNoSuchUser) {
		return s.userByName(ctx, text)
	}
	return u, err
}

func (s clusterAPI) SetBan(ctx context.Context, request *clusterv1.SetBanRequest) (*clusterv1.SetBanResponse, error) {
	u, err := s.userByIDOrName(ctx, request.GetUser())
	if err != nil {
		return nil, err
	}
	banned := request.GetBanned()
	err = s.changeSessions(ctx, func(tx *sql.Tx) ([]string, error) {
		if _, err := tx.ExecContext(ctx, `UPDATE users SET banned = $2 WHERE id = $1`, u.id, banned); err != nil {
			return nil, err
		}
		if _, err := nextBatch(ctx, tx); err != nil || !banned {
			return nil, err
		}
		return deleteSessions(ctx, tx, `user_id = $1`, u.id)
	})
	if err != nil {
		return nil, err
	}
	s.env.Log.Info("an operator set a ban", "user", u.id, "banned", banned)
	if banned {
		s.freeSeat(ctx, u.id, false)
	}
	return &clusterv1.SetBanResponse{Username: u.name}, nil
}

func (s clusterAPI) ResetPassword(ctx context.Context, request *clusterv1.ResetPasswordRequest) (*clusterv1.ResetPasswordResponse, error) {
	u, err := s.userByIDOrName(ctx, request.GetUser())
	if err != nil {
		return nil, err
	}
	password := strings.ToLower(rand.Text()[:16]) // 80 bits, with no 0 or 1 to misread
	hash, err := s.hasher.hash(ctx, password)
	if err != nil {
		return nil, err
	}
	err = s.changeSessions(ctx, func(tx *sql.Tx) ([]string, error) {
		if err := setPassword(ctx, tx, u.id, hash, ""); err != nil {
			return nil, err
		}
		return deleteSessions(ctx, tx, `user_id = $1`, u.id)
	})
	if err != nil {
		return nil, err
	}
	s.env.Log.Info("an operator reset a password", "user", u.id)
	return &clusterv1.ResetPasswordResponse{Username: u.name, Password: password}, nil
}
