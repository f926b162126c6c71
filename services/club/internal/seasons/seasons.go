// Package seasons counts a club's games into the standings of its seasons.
//
// It keeps what each game gave to each member, and for each season the sums. Both change only while the club is locked.
package seasons

import (
	"cmp"
	"context"
	"database/sql"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
)

// ErrNoSuchSeason is also the answer for a season of a private club that the caller is not in.
var ErrNoSuchSeason = refusal.NoSuchSeason.New("There is no such season; choose one from ListSeasons.")

// Get returns a season.
func Get(ctx context.Context, q sqlstore.Querier, id string) (*clubv1.Season, error) {
	if !ids.Valid(id) {
		return nil, ErrNoSuchSeason
	}
	found, err := selectSeasons(ctx, q, `id = $1`, id)
	if len(found) == 0 {
		return nil, cmp.Or[error](err, ErrNoSuchSeason)
	}
	return found[0], nil
}

// List returns a club's seasons, latest first.
func List(ctx context.Context, q sqlstore.Querier, clubID string) ([]*clubv1.Season, error) {
	return selectSeasons(ctx, q, `club_id = $1 ORDER BY start_time DESC, end_time DESC, id`, clubID)
}

func selectSeasons(ctx context.Context, q sqlstore.Querier, condition string, args ...any) (found []*clubv1.Season, err error) {
	type row struct {
		id, clubID, name string
		start, end       int64
	}
	rows, err := sqlstore.Select(ctx, q, func(r *row) []any { return []any{&r.id, &r.clubID, &r.name, &r.start, &r.end} },
		`SELECT id, club_id, name, start_time, end_time FROM club_seasons WHERE `+condition, args...)
	for _, r := range rows {
		found = append(found, &clubv1.Season{
			Id: r.id, ClubId: r.clubID, Name: r.name, StartTime: timestamppb.New(time.UnixMilli(r.start)), EndTime: timestamppb.New(time.UnixMilli(r.end)),
		})
	}
	return found, err
}

// SameDates reports whether two seasons of a club count the same games.
func SameDates(a, b *clubv1.Season) bool {
	return proto.Equal(a.GetStartTime(), b.GetStartTime()) && proto.Equal(a.GetEndTime(), b.GetEndTime())
}

// Save stores a season, and counts its games if its dates are new. For a new season, before is nil.
func Save(ctx context.Context, tx *sql.Tx, before, season *clubv1.Season) error {
	start, end := season.GetStartTime().AsTime().UnixMilli(), season.GetEndTime().AsTime().UnixMilli()
	_, err := tx.ExecContext(ctx, `
		INSERT INTO club_seasons (id, club_id, name, start_time, end_time) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (id) DO UPDATE SET name = $3, start_time = $4, end_time = $5`, season.GetId(), season.GetClubId(), season.GetName(), start, end)
	if err != nil || SameDates(before, season) {
		return err
	}
	if _, err := tx.ExecContext(ctx, `DELETE FROM club_season_scores WHERE season_id = $1`, season.GetId()); err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `
		INSERT INTO club_season_scores (season_id, user_id, half_points, games, wins, card_points)
		SELECT CAST($1 AS TEXT), user_id, SUM(half_points), COUNT(*), SUM(wins), SUM(card_points) FROM club_game_scores
		WHERE club_id = $2 AND end_time >= $3 AND end_time < $4 GROUP BY user_id`, season.GetId(), season.GetClubId(), start, end)
	return err
}

// Delete deletes a season, and leaves its games.
func Delete(ctx context.Context, tx *sql.Tx, id string) error {
	_, err := tx.ExecContext(ctx, `DELETE FROM club_seasons WHERE id = $1`, id)
	return err
}

// Forget erases a deleted account's scores. Those who played with it keep theirs.
func Forget(ctx context.Context, db *sqlstore.DB, userID string) error {
	if _, err := db.ExecContext(ctx, `DELETE FROM club_game_scores WHERE user_id = $1`, userID); err != nil {
		return err
	}
	_, err := db.ExecContext(ctx, `DELETE FROM club_season_scores WHERE user_id = $1`, userID)
	return err
}
