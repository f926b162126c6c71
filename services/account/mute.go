package account

import (
	"context"
	"database/sql"
	"time"

	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

// mute keeps a user out of chat, or lets them back.
func (s *Service) mute(ctx context.Context, moderatorID string, request *accountv1.MuteUserRequest) (u user, err error) {
	a := &act{moderatorID: moderatorID, action: accountv1.Action_ACTION_MUTE, reason: request.GetReason()}
	if a.endTime, err = endAfter(request.GetDuration()); err != nil {
		return u, err
	} else if a.endTime == 0 {
		a.action = accountv1.Action_ACTION_UNMUTE
	}
	u, err = s.actOn(ctx, request.GetUser(), a, func(tx *sql.Tx, u user) ([]string, error) {
		if _, err := tx.ExecContext(ctx, `UPDATE users SET mute_end_time = $2 WHERE id = $1`, u.id, a.endTime); err != nil {
			return nil, err
		}
		return nil, muteName(ctx, tx, u.name, a.endTime)
	})
	if err == nil {
		s.notifyLobby(ctx, u.id)
	}
	return u, err
}

// muteName sets the mute that anybody who registers this name or a look-alike will inherit. An end in
// the past lifts it.
func muteName(ctx context.Context, tx *sql.Tx, name string, end int64) error {
	hashes := shapeHashes(name)
	if end <= time.Now().UnixMilli() {
		list, args := sqlstore.In(hashes)
		_, err := tx.ExecContext(ctx, `DELETE FROM muted_names WHERE shape_hash IN `+list, args...)
		return err
	}
	for _, hash := range hashes {
		if _, err := tx.ExecContext(ctx, `
			INSERT INTO muted_names (shape_hash, end_time) VALUES ($1, $2) ON CONFLICT (shape_hash) DO UPDATE SET end_time = $2`,
			hash, end); err != nil {
			return err
		}
	}
	return nil
}

// inheritMute gives a new user the mute that is on their name.
func inheritMute(ctx context.Context, tx *sql.Tx, u user) error {
	var end int64
	list, args := sqlstore.In(shapeHashes(u.name))
	err := tx.QueryRowContext(ctx, `SELECT COALESCE(MAX(end_time), 0) FROM muted_names WHERE shape_hash IN `+list, args...).Scan(&end)
	if err == nil && end > time.Now().UnixMilli() {
		_, err = tx.ExecContext(ctx, `UPDATE users SET mute_end_time = $2 WHERE id = $1 AND mute_end_time < $2`, u.id, end)
	}
	return err
}

// shapeHashes can show that a given name is muted, without keeping a deleted name in a form that can be read.
func shapeHashes(name string) []string {
	shapes := nameShapes(name)
	for i, shape := range shapes {
		shapes[i] = hashToken(shape)
	}
	return shapes
}
