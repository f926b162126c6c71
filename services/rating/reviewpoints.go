package rating

import (
	"context"
	"database/sql"
	"maps"
	"slices"
	"time"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	"github.com/corazones-online/corazones/services/rating/internal/puzzles"
)

// creditPeople gives each person who made some of a seat's decisions their puzzles, and a point in their history.
func creditPeople(ctx context.Context, tx *sql.Tx, game *ratingv1.Game, whole *ratingv1.Review) error {
	parts := map[string]*ratingv1.Review{}
	for _, d := range whole.GetDecisions() {
		if id := holder(game, whole.GetSeat(), d.GetHandNumber()); id != "" && !d.GetByBot() {
			if parts[id] == nil {
				parts[id] = &ratingv1.Review{Seat: whole.GetSeat()}
			}
			parts[id].Decisions = append(parts[id].Decisions, d)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(parts)) {
		// That row is also how the sweep finds what a deleted account has left.
		if _, err := lockPlayer(ctx, tx, id); err != nil {
			return err
		}
		if err := puzzles.Add(ctx, tx, id, game, parts[id], time.Now()); err != nil {
			return err
		}
		if cost, hands := ownCost(whole, parts[id]); hands > 0 {
			if err := addReviewPoint(ctx, tx, id, game, cost, hands); err != nil {
				return err
			}
		}
	}
	return nil
}

// holder returns the id of whoever had a seat in a hand. A bot has none.
func holder(game *ratingv1.Game, seat gamev1.Seat, handNumber int32) string {
	for _, change := range game.GetSubstitutions() {
		if change.GetPlayer().GetSeat() == seat && change.GetHandNumber() > handNumber {
			return change.GetReplaced().GetUserId()
		}
	}
	return game.GetPlayers()[seat-1].GetUserId()
}

// ownCost sums a person's part of a review, over the finished hands in which they made most of the decisions.
// Any other hand would flatter them, with few decisions to go wrong.
func ownCost(whole, own *ratingv1.Review) (cost float64, hands int) {
	inHand := func(review *ratingv1.Review, number int32) (decisions int, cost float64) {
		for _, d := range review.GetDecisions() {
			if d.GetHandNumber() == number {
				decisions, cost = decisions+1, cost+d.GetCost()
			}
		}
		return decisions, cost
	}
	for _, hand := range whole.GetHands() {
		all, _ := inHand(whole, hand.GetHandNumber())
		if made, handCost := inHand(own, hand.GetHandNumber()); !hand.GetUnfinished() && 2*made > all {
			cost, hands = cost+handCost, hands+1
		}
	}
	return cost, hands
}

// addReviewPoint adds a game to a person's history, and drops the oldest.
func addReviewPoint(ctx context.Context, tx *sql.Tx, userID string, game *ratingv1.Game, cost float64, hands int) error {
	if _, err := tx.ExecContext(ctx, `
		INSERT INTO rating_review_points (user_id, end_time, table_id, private, daily_date, cost, hands) VALUES ($1, $2, $3, $4, $5, $6, $7)`,
		userID, endTime(game), game.GetTableId(), game.GetPrivate() || dailyDate(game) != "", dailyDate(game), cost, hands); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, `
		DELETE FROM rating_review_points WHERE user_id = $1 AND table_id NOT IN (
			SELECT table_id FROM rating_review_points WHERE user_id = $1 ORDER BY end_time DESC, table_id DESC LIMIT $2)`, userID, historyLength)
	return err
}

// reviewHistory has only the games that ListGames would show the caller, since a cost says something of how a game went.
func (s *Service) reviewHistory(ctx context.Context, userID string) ([]*ratingv1.ReviewPoint, error) {
	type point struct {
		time    int64
		cost    float64
		hands   int32
		tableID string
	}
	points, err := sqlstore.Select(ctx, s.db, func(p *point) []any { return []any{&p.time, &p.cost, &p.hands, &p.tableID} }, `
		SELECT end_time, cost, hands, table_id FROM rating_review_points this
		WHERE user_id = $1 AND (`+visibleToCaller+` OR `+dailyIsOpen("this.daily_date", "$3")+`)
		ORDER BY end_time, table_id`, userID, auth.CallerOf(ctx).UserID, today())
	history := make([]*ratingv1.ReviewPoint, len(points))
	for i, p := range points {
		history[i] = &ratingv1.ReviewPoint{EndTime: convert.Time(p.time), CostPerHand: p.cost / float64(p.hands), Hands: p.hands, TableId: p.tableID}
	}
	return history, err
}
