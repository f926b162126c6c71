package seasons

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	"github.com/corazones-online/corazones/services/club/internal/members"
)

// clockSkew allows for a game's start being told by Redis's clock, and a joining by a replica's.
const clockSkew = 5 * time.Second

// Count keeps what a game gives to the members of its club. A repeat, or a game of no club, changes nothing.
func Count(ctx context.Context, db *sqlstore.DB, result *clusterv1.GameResult) error {
	clubID := result.GetOccasion().GetClubId()
	if !ids.Valid(clubID) {
		return nil
	}
	err := db.Transact(ctx, func(tx *sql.Tx) error {
		if err := members.Lock(ctx, db, tx, clubID); err != nil {
			return err
		}
		var counted bool
		err := tx.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM club_game_scores WHERE table_id = $1)`, result.GetTableId()).Scan(&counted)
		if err != nil || counted {
			return err
		}
		starters, err := membersAmong(ctx, tx, clubID, startersOf(result), cmp.Or(result.GetStartTime(), result.GetEndTime()).AsTime())
		if err != nil {
			return err
		}
		for _, s := range scoresOf(starters, result.GetReason() == gamev1.EndReason_END_REASON_FINISHED) {
			if err := add(ctx, tx, result, s); err != nil {
				return err
			}
		}
		return nil
	})
	if errors.Is(err, members.ErrNoSuchClub) {
		return nil
	}
	return err
}

// membersAmong returns those who were in a club when a game started. So nobody joins because they are winning, or
// leaves because they are losing.
func membersAmong(ctx context.Context, tx *sql.Tx, clubID string, starters []starter, start time.Time) (found []starter, err error) {
	for _, s := range starters {
		var member bool
		if err := tx.QueryRowContext(ctx, `
			SELECT EXISTS (SELECT 1 FROM club_members WHERE club_id = $1 AND user_id = $2 AND role > 0 AND join_micros <= $3)
				OR EXISTS (SELECT 1 FROM club_departures WHERE club_id = $1 AND user_id = $2 AND join_micros <= $3 AND leave_micros >= $4)`,
			clubID, s.userID, start.Add(clockSkew).UnixMicro(), start.UnixMicro()).Scan(&member); err != nil {
			return nil, err
		}
		if member {
			found = append(found, s)
		}
	}
	return found, nil
}

// add keeps a member's score, and adds it to each season in which the game ended.
func add(ctx context.Context, tx *sql.Tx, result *clusterv1.GameResult, s score) error {
	if _, err := tx.ExecContext(ctx, `
		INSERT INTO club_game_scores (table_id, user_id, club_id, end_time, half_points, wins, card_points) VALUES ($1, $2, $3, $4, $5, $6, $7)`,
		result.GetTableId(), s.userID, result.GetOccasion().GetClubId(), result.GetEndTime().AsTime().UnixMilli(),
		s.halfPoints, s.wins, int64(s.total)); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, `
		INSERT INTO club_season_scores AS t (season_id, user_id, half_points, games, wins, card_points)
		SELECT s.id, g.user_id, g.half_points, 1, g.wins, g.card_points
		FROM club_game_scores g JOIN club_seasons s ON s.club_id = g.club_id AND s.start_time <= g.end_time AND g.end_time < s.end_time
		WHERE g.table_id = $1 AND g.user_id = $2
		ON CONFLICT (season_id, user_id) DO UPDATE SET half_points = t.half_points + excluded.half_points, games = t.games + 1,
			wins = t.wins + excluded.wins, card_points = t.card_points + excluded.card_points`, result.GetTableId(), s.userID)
	return err
}
