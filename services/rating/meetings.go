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

// meeting is a row of rating_meetings.
type meeting struct {
	recent   float64
	lastTime int64
	counted  bool
}

// meet adds a game to a pair's meetings, and returns the weight of their duel in it.
func (m *meeting) meet(first, second outcome, now int64) (weight float64) {
	// Results can arrive out of order.
	m.recent *= math.Exp2(-float64(max(now-m.lastTime, 0)) / float64(meetingHalfLife.Milliseconds()))
	m.lastTime, weight = max(now, m.lastTime), pairWeight(m.recent)
	if first.finishedWith(second) {
		m.recent, m.counted = m.recent+1, true
	} else if first.forfeited || second.forfeited {
		// Only what was played, or walkovers would be a cheap way to make later losses count for less.
		m.recent += min(first.share, second.share)
	}
	return weight
}

// recordMeetings notes that four locked players met at a time, and returns the weight of each pair's duel.
func recordMeetings(ctx context.Context, tx *sql.Tx, players [4]*player, outcomes [4]outcome, now int64) (weights [4][4]float64, err error) {
	for i, first := range players {
		for j, second := range players {
			if first.id >= second.id {
				continue
			}
			var m meeting
			err := tx.QueryRowContext(ctx, `SELECT recent, last_time, counted FROM rating_meetings WHERE first_id = $1 AND second_id = $2`,
				first.id, second.id).Scan(&m.recent, &m.lastTime, &m.counted)
			if err != nil && !errors.Is(err, sql.ErrNoRows) {
				return weights, err
			}
			wasCounted := m.counted
			weights[i][j] = m.meet(outcomes[i], outcomes[j], now)
			weights[j][i] = weights[i][j]
			if m.counted && !wasCounted {
				first.opponents++
				second.opponents++
			}
			if _, err := tx.ExecContext(ctx, `
				INSERT INTO rating_meetings (first_id, second_id, recent, last_time, counted) VALUES ($1, $2, $3, $4, $5)
				ON CONFLICT (first_id, second_id) DO UPDATE SET recent = $3, last_time = $4, counted = $5`,
				first.id, second.id, m.recent, m.lastTime, m.counted); err != nil {
				return weights, err
			}
		}
	}
	return weights, nil
}
