package rating

import (
	"cmp"
	"context"
	"database/sql"
	"slices"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

// player is a row of rating_players.
type player struct {
	id             string
	main, practice skill
	uncounted      int32 // of main.games
	opponents      int32
	ratedTime      int64
	listed         bool
	program        bool
	practiceTime   int64
	practiceListed bool
}

const playerColumns = `user_id, value, deviation, games, practice_value, practice_deviation, practice_games, opponents, rated_time, listed, uncounted_games,
	program, practice_time, practice_listed`

func (p *player) columns() []any {
	return []any{
		&p.id, &p.main.value, &p.main.deviation, &p.main.games,
		&p.practice.value, &p.practice.deviation, &p.practice.games, &p.opponents, &p.ratedTime, &p.listed, &p.uncounted,
		&p.program, &p.practiceTime, &p.practiceListed,
	}
}

// countedGames is how many of the player's rated games count towards the leaderboard.
func (p player) countedGames() int32 { return p.main.games - p.uncounted }

// GetRating implements the call of that name.
func (s *Service) GetRating(ctx context.Context, req *ratingv1.GetRatingRequest) (*ratingv1.GetRatingResponse, error) {
	p, user, err := s.requestedPlayer(ctx, req.GetUserId())
	if err != nil {
		return nil, err
	}
	rank, err := s.rank(ctx, mainLadder(p, user), p, user)
	if err != nil {
		return nil, err
	}
	return &ratingv1.GetRatingResponse{Rating: p.main.message(), PracticeRating: p.practice.message(), Rank: rank}, nil
}

func (s clusterService) GetRatings(ctx context.Context, req *clusterv1.GetRatingsRequest) (*clusterv1.GetRatingsResponse, error) {
	if len(req.GetUserIds()) > batchSize {
		return nil, refusal.BadRequest.New("Ask for at most %d ratings at a time.", batchSize)
	}
	players, err := s.players(ctx, req.GetUserIds())
	if err != nil {
		return nil, err
	}
	ratings := make(map[string]*clusterv1.Rating, len(req.GetUserIds()))
	for _, id := range req.GetUserIds() {
		ratings[id] = &clusterv1.Rating{Value: newcomer.value, Deviation: newcomer.deviation}
	}
	for _, p := range players {
		ratings[p.id] = &clusterv1.Rating{Value: p.main.value, Deviation: p.main.deviation, Games: p.main.games}
	}
	return &clusterv1.GetRatingsResponse{Ratings: ratings}, nil
}

// requestedPlayer returns whom a request is about: the user with the id, or the caller if it is empty.
func (s *Service) requestedPlayer(ctx context.Context, id string) (player, *clusterv1.User, error) {
	id = cmp.Or(id, auth.CallerOf(ctx).UserID)
	user, err := s.user(ctx, id)
	if err != nil {
		return player{}, nil, err
	}
	found, err := s.players(ctx, []string{id})
	if len(found) == 0 {
		return player{id: id, main: newcomer, practice: newcomer}, user, err
	}
	return found[0], user, nil
}

// players returns those of the users who have finished or forfeited a game, or had one reviewed, in no order.
func (s *Service) players(ctx context.Context, userIDs []string) ([]player, error) {
	userIDs = slices.DeleteFunc(slices.Clone(userIDs), func(id string) bool { return !ids.Valid(id) })
	if len(userIDs) == 0 {
		return nil, nil
	}
	list, args := sqlstore.In(userIDs)
	return sqlstore.Select(ctx, s.db, (*player).columns, `SELECT `+playerColumns+` FROM rating_players WHERE user_id IN `+list, args...)
}

// lockPlayer returns a player's row, new if need be, and holds it until the transaction ends.
func lockPlayer(ctx context.Context, tx *sql.Tx, id string) (*player, error) {
	var p player
	err := tx.QueryRowContext(ctx, `
		INSERT INTO rating_players (user_id, value, deviation, practice_value, practice_deviation) VALUES ($1, $2, $3, $2, $3)
		ON CONFLICT (user_id) DO UPDATE SET games = rating_players.games
		RETURNING `+playerColumns, id, newcomer.value, newcomer.deviation).Scan(p.columns()...)
	return &p, err
}

func (p *player) save(ctx context.Context, tx *sql.Tx) error {
	_, err := tx.ExecContext(ctx, `
		UPDATE rating_players SET value = $2, deviation = $3, games = $4, practice_value = $5, practice_deviation = $6,
			practice_games = $7, opponents = $8, rated_time = $9, listed = $10, uncounted_games = $11,
			program = $12, practice_time = $13, practice_listed = $14
		WHERE user_id = $1`, p.columns()...)
	return err
}
