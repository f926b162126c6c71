package rating

import (
	"context"
	"database/sql"
	"fmt"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
)

// sweep checks who is listed among the next batch of players, and returns where to go on from. A game
// lists its players at once; this notices the rest: time passing, bans, deletions and new settings.
func (s *Service) sweep(ctx context.Context, after string) (next string, err error) {
	players, err := sqlstore.Select(ctx, s.db, (*player).columns,
		`SELECT `+playerColumns+` FROM rating_players WHERE user_id > $1 ORDER BY user_id LIMIT $2`, after, batchSize)
	if err != nil {
		return after, err
	}
	found, err := s.account.GetUsers(ctx, &clusterv1.GetUsersRequest{UserIds: idsOf(players)})
	if err != nil {
		return after, fmt.Errorf("ask account about players: %w", err)
	}
	// Not those who are merely unknown: an account service on the wrong database must cost nobody their rating.
	for _, id := range found.GetDeletedIds() {
		if err := s.db.Transact(ctx, func(tx *sql.Tx) error { return erase(ctx, tx, id) }); err != nil {
			return after, err
		}
	}
	for _, p := range players {
		user, now := found.GetUsers()[p.id], p
		now.program = isProgram(p, user)
		if s.list(&now); !mayBeListed(user) {
			now.listed, now.practiceListed = false, false
		}
		if now == p {
			continue
		}
		// A game recorded since the row was read knows better.
		if _, err := s.db.ExecContext(ctx, `
			UPDATE rating_players SET listed = $1, practice_listed = $2, program = $3 WHERE user_id = $4 AND games = $5 AND practice_games = $6`,
			now.listed, now.practiceListed, now.program, p.id, p.main.games, p.practice.games); err != nil {
			return after, err
		}
	}
	if len(players) < batchSize {
		return "", nil
	}
	return players[batchSize-1].id, nil
}

// erase drops all that is kept under a deleted account's id. Its games stay, for the others who played in them.
func erase(ctx context.Context, tx *sql.Tx, userID string) error {
	for _, statement := range []string{
		`DELETE FROM rating_players WHERE user_id = $1`, // first, since that row is the lock on the rest; puzzles and review points go with it
		`DELETE FROM rating_points WHERE user_id = $1`,
		`DELETE FROM rating_totals WHERE user_id = $1`,
		`DELETE FROM rating_seats WHERE user_id = $1`,
		`DELETE FROM rating_meetings WHERE first_id = $1 OR second_id = $1`,
	} {
		if _, err := tx.ExecContext(ctx, statement, userID); err != nil {
			return err
		}
	}
	return nil
}
