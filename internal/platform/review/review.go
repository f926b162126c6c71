// Package review judges the decisions of a game that is over. It is given a seat's view of each, and
// so cannot use hindsight. The same record always gets the same review.
package review

import (
	"context"
	"slices"

	"github.com/corazones-online/corazones/internal/platform/convert"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	"github.com/corazones-online/corazones/pkg/bot"
	"github.com/corazones-online/corazones/pkg/engine"
)

// The least cost of each verdict, in points.
const inaccuracy, mistake, blunder = 0.5, 1.5, 4

// clearOfNoise is how many standard errors a cost must be, to be told from none.
const clearOfNoise = 3

var reviewer = bot.Bot{Playouts: 1200}

// Seat reviews one seat of a game. It calls progress after each move with the share that is done, and
// stops there if ctx has ended. A move takes milliseconds of one core, so progress may also wait for a turn at it.
func Seat(ctx context.Context, game *ratingv1.Game, seat engine.Seat, progress func(done float64)) (*ratingv1.Review, error) {
	hands, err := Moves(game, seat)
	if err != nil {
		return nil, err
	}
	review := &ratingv1.Review{Seat: convert.Seat(seat)}
	for h, moves := range hands {
		number := moves[0].View.HandNumber
		taken, finished := points(game, number, seat)
		hand := &ratingv1.HandReview{HandNumber: int32(number), Points: taken, Unfinished: !finished}
		for i, move := range moves {
			// Even a first move with no choice says what the cards are worth.
			if i == 0 || move.IsDecision() {
				decision := Judge(move)
				if i == 0 {
					hand.ExpectedPoints = decision.GetOptions()[0].GetPoints()
				}
				if move.IsDecision() {
					hand.Cost += decision.GetCost()
					review.Decisions = append(review.Decisions, decision)
				}
			}
			progress((float64(h) + float64(i+1)/float64(len(moves))) / float64(len(hands)))
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
		}
		review.Hands = append(review.Hands, hand)
		review.CostPerHand += hand.GetCost() / float64(len(hands))
	}
	return review, nil
}

// Judge weighs a move, which must be legal, against the others that its seat had.
func Judge(move Move) *ratingv1.Decision {
	options, chosen := weigh(move)
	return &ratingv1.Decision{
		HandNumber: int32(move.View.HandNumber), PlayNumber: int32(move.PlayNumber()), ByBot: move.ByBot,
		Chosen: convert.Cards(move.Cards), Best: convert.Cards(options[0].Cards),
		Cost: chosen.Cost, Verdict: verdict(chosen), Options: convert.Options(options),
	}
}

// Grade returns the verdict on a move whose cost is known from a stored review. Only the noise, which a
// review does not keep, is measured again: today's search may not be the one that made it.
func Grade(move Move, cost float64) ratingv1.Verdict {
	_, chosen := weigh(move)
	chosen.Cost = cost
	return verdict(chosen)
}

func weigh(move Move) (options []bot.Option, chosen bot.Option) {
	options = reviewer.Weigh(move.View, move.Cards)
	return options, options[slices.IndexFunc(options, func(o bot.Option) bool { return o.Cards == move.Cards })]
}

func verdict(chosen bot.Option) ratingv1.Verdict {
	switch {
	case chosen.Cost < inaccuracy || chosen.Cost < clearOfNoise*chosen.Noise:
		return ratingv1.Verdict_VERDICT_GOOD
	case chosen.Cost < mistake:
		return ratingv1.Verdict_VERDICT_INACCURACY
	case chosen.Cost < blunder:
		return ratingv1.Verdict_VERDICT_MISTAKE
	default:
		return ratingv1.Verdict_VERDICT_BLUNDER
	}
}

// points returns what a seat took in a hand, counted as [bot.Option.Points] is, if the hand was finished.
func points(game *ratingv1.Game, handNumber int, seat engine.Seat) (taken float64, finished bool) {
	scores := game.GetHands()[handNumber-1].GetScores()
	own := slices.IndexFunc(scores, func(s *gamev1.Score) bool { return s.GetSeat() == convert.Seat(seat) })
	if own < 0 {
		return 0, false
	}
	surplus := -convert.EngineRules(game.GetRules()).Points(engine.Deck)
	for _, score := range scores {
		surplus += int(score.GetPoints())
	}
	return float64(scores[own].GetPoints()) - float64(surplus)/4, true
}
