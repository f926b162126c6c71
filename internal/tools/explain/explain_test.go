package explain_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/tools/explain"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	"github.com/corazones-online/corazones/pkg/bot"
	"github.com/corazones-online/corazones/pkg/engine"
)

func decision(t *testing.T, made string, chosen bot.Option, better string, best bot.Option) *ratingv1.Decision {
	var err error
	chosen.Cards, err = engine.ParseCards(made)
	require.NoError(t, err)
	best.Cards, err = engine.ParseCards(better)
	require.NoError(t, err)
	return &ratingv1.Decision{Chosen: convert.Cards(chosen.Cards), Best: convert.Cards(best.Cards), Options: convert.Options([]bot.Option{best, chosen})}
}

func TestAReasonGivesTheFigureThatCostMost(t *testing.T) {
	type figures = bot.Option
	for _, c := range []struct {
		made, better string
		chosen, best figures
		want         string
	}{
		{"KS", "4S", figures{Queen: .62, Hearts: 3}, figures{Hearts: 1}, "The king takes the queen 6 times in 10 here; the four never does."},
		{"KS", "4S", figures{Queen: 1 - 1e-14}, figures{Queen: .1}, "The king always takes the queen here; the four does once in 10."},
		{"KS", "4S", figures{Queen: .998}, figures{Queen: .002}, "The king takes the queen more than 99 times in 100 here; the four does less than once in 100."},
		{"QC", "4C", figures{Queen: .34}, figures{Queen: .26}, "The queen of clubs takes the queen of spades 34 times in 100 here; the four of clubs does 26 times in 100."},
		{"AH", "2C", figures{Queen: .2, Hearts: 5}, figures{Queen: .1, Hearts: 1.26}, "The ace of hearts takes 5.0 hearts on average; the two of clubs takes 1.3."},
		{"2H", "AH", figures{OtherMoon: .7}, figures{OtherMoon: .2, Hearts: 4}, "The two lets somebody else shoot the moon 7 times in 10 here; the ace does 2 times in 10."},
		{"2H", "AH", figures{Hearts: 6, Queen: .5}, figures{Moon: 1}, "The ace always shoots the moon here; the two never does."},
		{"2H", "AH", figures{Hearts: 9, Queen: 1}, figures{Moon: 1}, "The ace always shoots the moon here; the two never does."},
		{"3D", "AD", figures{Jack: .1}, figures{Jack: .8}, "The ace wins the jack of diamonds 8 times in 10 here; the three does once in 10."},
		{"2C 3C 4C", "QS KS AS", figures{Queen: .5}, figures{Queen: .04}, "Passing 2C 3C 4C takes the queen 50 times in 100 here; passing QS KS AS does 4 times in 100."},
	} {
		require.Equal(t, c.want, explain.Reason(decision(t, c.made, c.chosen, c.better, c.best)))
	}
}

func TestASeatHasItsHandsAndItsThreeCostliestFaults(t *testing.T) {
	review := &ratingv1.Review{Seat: gamev1.Seat_SEAT_EAST, CostPerHand: 7.5, Hands: []*ratingv1.HandReview{
		{HandNumber: 1, ExpectedPoints: 4, Cost: 15, Points: 17}, {HandNumber: 2, ExpectedPoints: 6.5, Unfinished: true},
	}}
	for i, verdict := range []ratingv1.Verdict{2, 3, 3, 4, ratingv1.Verdict_VERDICT_GOOD} {
		d := decision(t, "KS", bot.Option{Queen: .6}, "4S", bot.Option{})
		d.HandNumber, d.PlayNumber, d.Cost, d.Verdict, d.ByBot = 1, int32(4*i+4), float64(i+1), verdict, i == 1
		review.Decisions = append(review.Decisions, d)
	}
	game := &ratingv1.Game{Players: []*gamev1.Player{{Seat: gamev1.Seat_SEAT_EAST, Name: "a\x1b[2J\u202e\nb"}}}
	require.Equal(t, `east (a[2Jb) gave up 7.5 points a hand.

  hand  points   cards    play    luck
     1      17     4.0   +15.0    -2.0
     2       -     6.5    +0.0       -

  Hand 1, trick 4: played KS, and 4S was best. It cost 4.0 (blunder).
    The king takes the queen 6 times in 10 here; the four never does.
  Hand 1, trick 3: played KS, and 4S was best. It cost 3.0 (mistake).
    The king takes the queen 6 times in 10 here; the four never does.
  Hand 1, trick 2: played KS, and 4S was best. It cost 2.0 (mistake, by a bot).
    The king takes the queen 6 times in 10 here; the four never does.
`, explain.Seat(game, review))

	game.Substitutions = []*gamev1.Substitution{{Replaced: &gamev1.Player{Seat: gamev1.Seat_SEAT_EAST, Name: "ana"}, HandNumber: 2}}
	require.Contains(t, explain.Seat(game, review), "east (ana, and from hand 2 a[2Jb) gave up")
}
