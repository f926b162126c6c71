package daily

import (
	"context"
	"database/sql"

	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
)

const (
	notStarted = tournamentv1.DailyState_DAILY_STATE_UNSPECIFIED
	playing    = tournamentv1.DailyState_DAILY_STATE_PLAYING
	finished   = tournamentv1.DailyState_DAILY_STATE_FINISHED
	givenUp    = tournamentv1.DailyState_DAILY_STATE_GIVEN_UP
)

// A try is one user's game of one day's deal: a row of club_daily_tries.
type try struct {
	userID, tableID         string
	day                     day
	state                   tournamentv1.DailyState
	total, endTime          int64
	guest, rankable, ranked bool
}

func selectTries(ctx context.Context, q sqlstore.Querier, condition string, args ...any) ([]try, error) {
	return sqlstore.Select(ctx, q, func(t *try) []any {
		return []any{&t.userID, &t.tableID, &t.day, &t.state, &t.total, &t.endTime, &t.guest, &t.rankable, &t.ranked}
	}, `SELECT user_id, table_id, day, state, total, end_time, guest, rankable, ranked FROM club_daily_tries WHERE `+condition, args...)
}

// tryOf returns a user's try, which is empty if they have none.
func (d *Daily) tryOf(ctx context.Context, userID string, of day) (try, error) {
	found, err := selectTries(ctx, d.db, `user_id = $1 AND day = $2`, userID, int64(of))
	if len(found) == 0 {
		return try{}, err
	}
	return found[0], nil
}

// setRanked puts a try into its day's ranking or takes it out, unless that has been done.
func setRanked(ctx context.Context, tx *sql.Tx, t try, ranked bool) error {
	changed, err := sqlstore.Changes(ctx, tx, `UPDATE club_daily_tries SET ranked = $2 WHERE table_id = $1 AND ranked <> $2`, t.tableID, ranked)
	if !changed {
		return err
	}
	change := -1
	if ranked {
		change = 1
	}
	_, err = tx.ExecContext(ctx, `
		INSERT INTO club_daily_totals AS t (day, total, tries) VALUES ($1, $2, $3) ON CONFLICT (day, total) DO UPDATE SET tries = t.tries + $3`,
		int64(t.day), t.total, change)
	return err
}

// streakOf counts the days in a row that a user has finished, up to today or yesterday.
func (d *Daily) streakOf(ctx context.Context, userID string, today day) (streak int32, err error) {
	err = d.db.QueryRowContext(ctx, `
		WITH RECURSIVE streak (day) AS (
			SELECT MAX(day) FROM club_daily_tries WHERE user_id = $1 AND state = $2 AND day >= $3
			UNION ALL
			SELECT t.day FROM streak s JOIN club_daily_tries t ON t.user_id = $1 AND t.day = s.day - 1 AND t.state = $2
		) SELECT COUNT(day) FROM streak`, userID, int64(finished), int64(today-1)).Scan(&streak)
	return streak, err
}
