package account

import (
	"context"
	"database/sql"
	"time"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

var errBanned = refusal.Banned.New("This account is banned; ask the people who run this server.")

func (u *user) errBanned() error {
	if u.banEndTime == 0 {
		return errBanned
	}
	end := time.UnixMilli(u.banEndTime).UTC().Format(time.RFC3339)
	return refusal.Banned.New("This account is banned until %s; come back then.", end).With(map[string]string{"end_time": end})
}

// ban bans a user, or lifts the ban. Their API tokens are refused while it lasts, and work again after it.
func (s *Service) ban(ctx context.Context, moderatorID string, request *accountv1.BanUserRequest) (u user, err error) {
	banned := request.GetBanned()
	a := &act{moderatorID: moderatorID, action: accountv1.Action_ACTION_UNBAN, reason: request.GetReason()}
	if banned {
		a.action = accountv1.Action_ACTION_BAN
		if a.endTime, err = endAfter(request.GetDuration()); err != nil {
			return u, err
		}
	}
	u, err = s.actOn(ctx, request.GetUser(), a, func(tx *sql.Tx, u user) ([]string, error) {
		if _, err := tx.ExecContext(ctx, `UPDATE users SET banned = $2, ban_end_time = $3, tell_time = $4 WHERE id = $1`,
			u.id, banned, a.endTime, nextTellTime()); err != nil {
			return nil, err
		}
		if _, err := nextBatch(ctx, tx); err != nil || !banned {
			return nil, err
		}
		sessions, err := deleteSessions(ctx, tx, `user_id = $1`, u.id)
		if err != nil {
			return nil, err
		}
		tokens, err := recallAccessTokens(ctx, tx, u)
		return append(sessions, tokens...), err
	})
	if err == nil && banned {
		s.freeSeat(ctx, u.id, false) // all that a lobby of the first release can do
		s.tellLobby(ctx, u)
	}
	return u, err
}
