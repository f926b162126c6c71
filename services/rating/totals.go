package rating

import (
	"context"
	"database/sql"

	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

func (s *Service) stats(ctx context.Context, userID string, ratedOnly bool) (*ratingv1.Stats, error) {
	var stats ratingv1.Stats
	var points int64
	err := s.db.QueryRowContext(ctx, `
		SELECT COALESCE(SUM(games), 0), COALESCE(SUM(wins), 0), COALESCE(SUM(forfeits), 0),
			COALESCE(SUM(moons), 0), COALESCE(SUM(hands), 0), COALESCE(SUM(points), 0)
		FROM rating_totals WHERE user_id = $1 AND (rated OR NOT $2)`, userID, ratedOnly).
		Scan(&stats.Games, &stats.Wins, &stats.Forfeits, &stats.Moons, &stats.Hands, &points)
	if stats.GetHands() > 0 {
		stats.PointsPerHand = float64(points) / float64(stats.GetHands())
	}
	return &stats, err
}

// tally is what one game adds to a row of rating_totals.
type tally struct {
	rated                                bool
	wins, forfeits, moons, hands, points int
}

// addTotals counts a game for each person who finished it or forfeited it.
func addTotals(ctx context.Context, tx *sql.Tx, game *ratingv1.Game, outcomes [4]outcome) error {
	tallies := map[string]tally{}
	for _, change := range game.GetSubstitutions() {
		tallies[change.GetReplaced().GetUserId()] = tally{forfeits: 1}
	}
	for seat, p := range game.GetPlayers() {
		if outcomes[seat].forfeited { // after which the cards were a bot's
			tallies[p.GetUserId()] = tally{rated: game.GetRated(), forfeits: 1}
		} else if outcomes[seat].finished {
			t := tallyOf(game, game.GetStandings()[seat])
			t.rated = game.GetRated() && counts(outcomes, seat)
			tallies[p.GetUserId()] = t
		}
	}
	delete(tallies, "") // the bots'
	for userID, t := range tallies {
		if _, err := tx.ExecContext(ctx, `
			INSERT INTO rating_totals AS t (user_id, rated, games, wins, forfeits, moons, hands, points) VALUES ($1, $2, 1, $3, $4, $5, $6, $7)
			ON CONFLICT (user_id, rated) DO UPDATE SET games = t.games + 1, wins = t.wins + $3, forfeits = t.forfeits + $4,
				moons = t.moons + $5, hands = t.hands + $6, points = t.points + $7`,
			userID, t.rated, t.wins, t.forfeits, t.moons, t.hands, t.points); err != nil {
			return err
		}
	}
	return nil
}

// tallyOf counts the play of whoever finished a game in a seat. A latecomer has only their own hands, and no win.
func tallyOf(game *ratingv1.Game, standing *gamev1.Standing) tally {
	firstHand := int32(1)
	for _, change := range game.GetSubstitutions() {
		if change.GetPlayer().GetSeat() == standing.GetSeat() {
			firstHand = change.GetHandNumber()
		}
	}
	t := tally{points: int(standing.GetTotal())}
	if standing.GetPlace() == 1 && firstHand == 1 {
		t.wins = 1
	}
	for i, hand := range game.GetHands() {
		if int32(i+1) >= firstHand {
			t.hands++
			if hand.GetMoonShooter() == standing.GetSeat() {
				t.moons++
			}
			continue
		}
		for _, score := range hand.GetScores() {
			if score.GetSeat() == standing.GetSeat() {
				t.points -= int(score.GetPoints())
			}
		}
	}
	return t
}
