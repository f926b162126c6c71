package account

import (
	"context"
	"database/sql"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
)

func (s clusterAPI) SetMute(ctx context.Context, request *clusterv1.SetMuteRequest) (*clusterv1.SetMuteResponse, error) {
	duration := request.GetDuration().AsDuration()
	if duration < 0 {
		return nil, refusal.BadRequest.New("A mute cannot last a negative time; give a duration such as 24h.")
	}
	u, err := s.userByIDOrName(ctx, request.GetUser())
	if err != nil {
		return nil, err
	}
	response := &clusterv1.SetMuteResponse{Username: u.name}
	var end int64
	if duration > 0 {
		end = time.Now().Add(duration).UnixMilli()
		response.MuteEndTime = convert.Time(end)
	}
	err = s.db.Transact(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `UPDATE users SET mute_end_time = $2 WHERE id = $1`, u.id, end); err != nil {
			return err
		}
		return muteName(ctx, tx, u.name, end)
	})
	if err != nil {
		return nil, err
	}
	s.env.Log.Info("an operator set a mute", "user", u.id, "duration", duration)
	s.notifyLobby(ctx, u.id)
	return response, nil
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
