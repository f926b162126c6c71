package rating

import (
	"context"
	"database/sql"
	"errors"
	"math"
	"time"
)

// Friends who always play each other say little about anyone else, and accounts that feed one another
// wins say nothing. So a pair's duel counts for less the more often they have lately met.
const (
	meetingHalfLife    = 3 * 24 * time.Hour
	halfWeightMeetings = 3
)

// pairWeight falls with the square of a pair's recent meetings, so that no run of games, however long,
// is worth more than about five.
func pairWeight(recent float64) float64 {
	ratio := recent / halfWeightMeetings
	return 1 / (1 + ratio*ratio)
}

// recordMeetings notes that four locked players met at a time, and returns the weight of each pair's duel.
func recordMeetings(ctx context.Context, tx *sql.Tx, players [4]*player, now int64) (weights [4][4]float64, err error) {
	for i, first := range players {
		for j, second := range players {
			if first.id >= second.id {
				continue
			}
			var recent float64
			last := now
			err := tx.QueryRowContext(ctx, `SELECT recent, last_time FROM rating_meetings WHERE first_id = $1 AND second_id = $2`,
				first.id, second.id).Scan(&recent, &last)
			if errors.Is(err, sql.ErrNoRows) {
				first.opponents++
				second.opponents++
			} else if err != nil {
				return weights, err
			}
			// Results can arrive out of order.
			recent *= math.Exp2(-float64(max(now-last, 0)) / float64(meetingHalfLife.Milliseconds()))
			weights[i][j], weights[j][i] = pairWeight(recent), pairWeight(recent)
			if _, err := tx.ExecContext(ctx, `
				INSERT INTO rating_meetings (first_id, second_id, recent, last_time) VALUES ($1, $2, $3, $4)
				ON CONFLICT (first_id, second_id) DO UPDATE SET recent = excluded.recent, last_time = excluded.last_time`,
				first.id, second.id, recent+1, max(now, last)); err != nil {
				return weights, err
			}
		}
	}
	return weights, nil
}
