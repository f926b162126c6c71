package account

import (
	"context"
	"database/sql"
	"strings"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

const plainName = "player-"

// rename replaces a user's name with the one asked for, or with a plain one. Their access tokens say the old name, so
// those are recalled.
func (s *Service) rename(ctx context.Context, moderatorID string, request *accountv1.RenameUserRequest) (u user, err error) {
	try := func(name string) (err error) {
		a := &act{moderatorID: moderatorID, action: accountv1.Action_ACTION_RENAME, reason: request.GetReason()}
		u, err = s.actOn(ctx, request.GetUser(), a, func(tx *sql.Tx, u user) ([]string, error) {
			a.formerName = u.name
			return replaceName(ctx, tx, u, name)
		})
		return err
	}
	var name string
	if strings.TrimSpace(request.GetNewUsername()) == "" {
		err = withNumberedName(plainName, try)
	} else if name, err = parseUsername(request.GetNewUsername()); err != nil {
		return u, err
	} else if isReserved(name) && moderatorID != theOperator {
		return u, errNameReserved
	} else {
		err = try(name)
	}
	if err != nil {
		return u, err
	}
	s.tellLobby(ctx, u)
	// Their friends' lists show the name.
	friends, err := sqlstore.Strings(ctx, s.db, `SELECT other_id FROM contacts WHERE user_id = $1 AND relation = $2`, u.id, int64(friend))
	if err == nil && len(friends) > 0 {
		s.notifyLobby(ctx, friends...)
	}
	return u, nil
}

func replaceName(ctx context.Context, tx *sql.Tx, u user, name string) (ended []string, err error) {
	if u.guest {
		return nil, refusal.NotForGuests.New("This user is a guest, whose name the server chose; it cannot be changed.")
	}
	if _, err := tx.ExecContext(ctx, `INSERT INTO former_names (name_key, user_id) VALUES ($1, $2) ON CONFLICT DO NOTHING`, u.nameKey, u.id); err != nil {
		return nil, err
	}
	if _, err := tx.ExecContext(ctx, `UPDATE users SET former_name = username WHERE id = $1 AND former_name = ''`, u.id); err != nil {
		return nil, err
	}
	if err := setName(ctx, tx, &u, name); err != nil {
		return nil, err
	}
	return recallAccessTokens(ctx, tx, u)
}
