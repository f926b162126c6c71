package daily

import (
	"cmp"
	"context"
	"database/sql"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
)

const (
	// grace is how long after its day a game may still be finished, for the streak.
	grace = time.Hour

	overdueBatch = 200
)

// Count takes the result of a daily game. A repeat, or a game that is nobody's try, changes nothing.
func (d *Daily) Count(ctx context.Context, result *clusterv1.GameResult) error {
	standing, end := result.GetStandings()[ownSeat-gamev1.Seat_SEAT_NORTH], result.GetEndTime().AsTime()
	state, event := givenUp, "given_up"
	if result.GetReason() == gamev1.EndReason_END_REASON_FINISHED && !standing.GetForfeited() {
		state, event = finished, "finished"
	}
	var open []try
	err := d.db.Transact(ctx, func(tx *sql.Tx) (err error) {
		if open, err = selectTries(ctx, tx, `table_id = $1 AND end_time = 0`+d.db.ForUpdate(), result.GetTableId()); len(open) == 0 {
			return err
		}
		t := open[0]
		// Once the day is over, anybody may see its cards.
		t.total, t.rankable = int64(standing.GetTotal()), state == finished && !t.guest && end.Before(t.day.end())
		if _, err := tx.ExecContext(ctx, `UPDATE club_daily_tries SET state = $2, total = $3, end_time = $4, rankable = $5 WHERE table_id = $1`,
			t.tableID, int64(state), t.total, end.UnixMilli(), t.rankable); err != nil {
			return err
		}
		return setRanked(ctx, tx, t, t.rankable)
	})
	if err == nil && len(open) > 0 {
		d.games.WithLabelValues(event).Inc()
	}
	return err
}

// cancelOverdue ends the games that have outlasted their day. One that cannot be ended does not hold up the rest.
func (d *Daily) cancelOverdue(ctx context.Context) (failure error) {
	for after := (try{}); ; {
		overdue, err := selectTries(ctx, d.db, `state < 2 AND day < $1 AND (day, user_id) > ($2, $3) ORDER BY day, user_id LIMIT $4`,
			int64(dayOf(time.Now().Add(-grace))), int64(after.day), after.userID, overdueBatch)
		if len(overdue) == 0 {
			return cmp.Or(failure, err)
		}
		for _, after = range overdue {
			failure = cmp.Or(failure, d.cancel(ctx, after))
		}
	}
}

// cancel closes a try without waiting for its result, since a game that Redis has lost sends none. A result that does
// come has the last word.
func (d *Daily) cancel(ctx context.Context, t try) error {
	_, err := d.env.Table.CancelGame(ctx, &clusterv1.CancelGameRequest{TableId: t.tableID, CallerRecords: true})
	switch noGame := refusal.NoSuchTable.Matches(err); {
	case noGame && t.state == notStarted:
		_, err = d.db.ExecContext(ctx, `DELETE FROM club_daily_tries WHERE table_id = $1 AND state = 0`, t.tableID)
	case noGame, err == nil:
		_, err = d.db.ExecContext(ctx, `UPDATE club_daily_tries SET state = $2 WHERE table_id = $1 AND state < 2`, t.tableID, int64(givenUp))
	}
	return err
}
