package rating

import (
	"context"
	"database/sql"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

// historyLength is how many points of a rating's history are kept. The games hold the older ones.
const historyLength = 100

// GetProfile implements the call of that name.
func (s *Service) GetProfile(ctx context.Context, req *ratingv1.GetProfileRequest) (*ratingv1.GetProfileResponse, error) {
	p, user, err := s.requestedPlayer(ctx, req.GetUserId())
	if err != nil {
		return nil, err
	}
	profile := &ratingv1.Profile{
		UserId: p.id, Name: user.GetUsername(), Guest: user.GetGuest(), Program: isProgram(p, user),
		Rating: p.main.message(), PracticeRating: p.practice.message(),
	}
	if profile.Rank, err = s.rank(ctx, mainLadder(p, user), p, user); err != nil {
		return nil, err
	}
	if profile.History, err = s.history(ctx, p.id, false); err != nil {
		return nil, err
	}
	if profile.PracticeHistory, err = s.history(ctx, p.id, true); err != nil {
		return nil, err
	}
	if profile.ReviewHistory, err = s.reviewHistory(ctx, p.id); err != nil {
		return nil, err
	}
	if profile.Stats, err = s.stats(ctx, p.id, false); err != nil {
		return nil, err
	}
	if profile.RatedStats, err = s.stats(ctx, p.id, true); err != nil {
		return nil, err
	}
	return &ratingv1.GetProfileResponse{Profile: profile}, nil
}

func (s *Service) history(ctx context.Context, userID string, practice bool) ([]*ratingv1.RatingPoint, error) {
	type point struct {
		time             int64
		value, deviation float64
		tableID          string
	}
	points, err := sqlstore.Select(ctx, s.db, func(p *point) []any { return []any{&p.time, &p.value, &p.deviation, &p.tableID} }, `
		SELECT end_time, value, deviation, CASE WHEN `+visibleToCaller+` THEN table_id ELSE '' END
		FROM rating_points this WHERE user_id = $1 AND practice = $3 ORDER BY games`, userID, auth.CallerOf(ctx).UserID, practice)
	history := make([]*ratingv1.RatingPoint, len(points))
	for i, p := range points {
		history[i] = &ratingv1.RatingPoint{EndTime: convert.Time(p.time), Value: p.value, Deviation: p.deviation, TableId: p.tableID}
	}
	return history, err
}

// addPoint adds the rating that a game left to its history, and drops the oldest point.
func addPoint(ctx context.Context, tx *sql.Tx, userID string, game *ratingv1.Game, rating *ratingv1.Rating) error {
	if _, err := tx.ExecContext(ctx, `
		INSERT INTO rating_points (user_id, practice, games, value, deviation, end_time, table_id, private)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
		userID, game.GetPractice(), rating.GetGames(), rating.GetValue(), rating.GetDeviation(),
		endTime(game), game.GetTableId(), game.GetPrivate()); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, `DELETE FROM rating_points WHERE user_id = $1 AND practice = $2 AND games <= $3`,
		userID, game.GetPractice(), rating.GetGames()-historyLength)
	return err
}
