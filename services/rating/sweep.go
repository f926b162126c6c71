package rating

import (
	"context"
	"slices"
	"time"

	"github.com/corazones-online/corazones/internal/platform/sqlstore"
)

// qualifies reports whether a player's games are enough, and recent enough, for everybody's board.
func (s *Service) qualifies(p player) bool {
	return p.main.games >= s.options.LeaderboardGames && p.opponents >= s.options.LeaderboardOpponents &&
		time.Now().UnixMilli()-p.ratedTime <= int64(s.options.LeaderboardDays)*(24*time.Hour).Milliseconds()
}

// sweep checks who is listed among the next batch of players, and returns where to go on from. A game
// lists its players at once; this notices the rest: time passing, bans, deletions and new settings.
func (s *Service) sweep(ctx context.Context, after string) (next string, err error) {
	players, err := sqlstore.Select(ctx, s.db, (*player).columns,
		`SELECT `+playerColumns+` FROM rating_players WHERE user_id > $1 AND games > 0 ORDER BY user_id LIMIT $2`, after, batchSize)
	if err != nil {
		return after, err
	}
	users, err := s.users(ctx, idsOf(slices.DeleteFunc(slices.Clone(players), func(p player) bool { return !s.qualifies(p) })))
	if err != nil {
		return after, err
	}
	for _, p := range players {
		if listed := mayBeListed(users[p.id]); listed != p.listed {
			// A game recorded since the row was read knows better.
			if _, err := s.db.ExecContext(ctx, `UPDATE rating_players SET listed = $1 WHERE user_id = $2 AND games = $3`,
				listed, p.id, p.main.games); err != nil {
				return after, err
			}
		}
	}
	if len(players) < batchSize {
		return "", nil
	}
	return players[batchSize-1].id, nil
}
