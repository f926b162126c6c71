package review

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"

	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/testkit/gametest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	"github.com/corazones-online/corazones/pkg/bot"
	"github.com/corazones-online/corazones/pkg/engine"
)

// quick makes the reviewer search little, for a test of anything but its strength.
func quick(t *testing.T) {
	full := reviewer
	reviewer.Playouts = 24
	t.Cleanup(func() { reviewer = full })
}

func TestNoHindsight(t *testing.T) {
	quick(t)
	random, compared := rand.New(rand.NewPCG(1, 0)), 0
	for number := range uint64(6) {
		record := gametest.Play(t, number, &gamev1.Rules{HandCount: 1, JackOfDiamonds: number%2 == 0}, gametest.ToTheEnd)
		hands, err := Moves(record, engine.South)
		require.NoError(t, err)
		made, err := Seat(t.Context(), record, engine.South, func(float64) {})
		require.NoError(t, err)
		for i, move := range slices.DeleteFunc(hands[0], func(m Move) bool { return !m.IsDecision() }) {
			if twin, found := redealt(t, random, record, move); found {
				compared++
				require.True(t, proto.Equal(made.GetDecisions()[i], Judge(twin)), "game %d, play %d", number, move.PlayNumber())
			}
		}
	}
	assert.Greater(t, compared, 40)
}

// redealt returns south's move in a game that looks the same up to it, but in which the hidden cards lie elsewhere.
func redealt(t *testing.T, random *rand.Rand, record *ratingv1.Game, move Move) (_ Move, found bool) {
	shuffle, err := engine.NewShuffle(engine.Seed(record.GetSeed()), [4][]byte(record.GetCuts()))
	require.NoError(t, err)
	seen := move.View.Held | move.View.Passed
	for _, play := range move.View.Plays() {
		seen |= engine.CardsOf(play.Card)
	}
	hidden := engine.Deck &^ seen

	for range 100 {
		if hidden.Len() < 2 {
			break
		}
		// Two hidden cards trade places, in the deal and in any pass that they were part of.
		pair := engine.CardsOf(hidden.Nth(random.IntN(hidden.Len())), hidden.Nth(random.IntN(hidden.Len())))
		trade := func(cards engine.Cards) engine.Cards {
			if (cards & pair).Len() == 1 {
				return cards ^ pair
			}
			return cards
		}
		deal, hand := shuffle.Deal(1), proto.CloneOf(record.GetHands()[0])
		for s := range deal {
			deal[s] = trade(deal[s])
		}
		for _, pass := range hand.GetPasses() {
			cards, err := convert.EngineCards(pass.GetCards())
			require.NoError(t, err)
			pass.Cards = convert.Cards(trade(cards))
		}
		hand.Plays = hand.GetPlays()[:move.PlayNumber()]
		if pair.Len() < 2 || deal == shuffle.Deal(1) {
			continue
		}
		game, err := engine.NewGameAt(move.View.Rules, shuffle, engine.Position{HandNumber: 1, Deal: deal})
		require.NoError(t, err)
		if moves, err := replay(&game, hand, engine.South); err == nil {
			return moves[len(moves)-1], true
		}
	}
	return Move{}, false
}

func TestAReviewAddsUp(t *testing.T) {
	quick(t)
	// The third hand stops after its fifth trick.
	game := gametest.Play(t, 1, &gamev1.Rules{HandCount: 4, JackOfDiamonds: true}, 2*57+25)
	var shares []float64
	made, err := Seat(t.Context(), game, engine.East, func(done float64) { shares = append(shares, done) })
	require.NoError(t, err)
	assert.IsIncreasing(t, shares)
	assert.InDelta(t, 1, shares[len(shares)-1], 1e-9)

	costs, passes := map[int32]float64{}, 0
	for _, d := range made.GetDecisions() {
		costs[d.GetHandNumber()] += d.GetCost()
		require.Greater(t, len(d.GetOptions()), 1, "a move with no choice is no decision")
		if d.GetPlayNumber() == 0 {
			passes++
			continue
		}
		play := game.GetHands()[d.GetHandNumber()-1].GetPlays()[d.GetPlayNumber()-1]
		require.True(t, proto.Equal(play.GetCard(), d.GetChosen()[0]))
		require.Equal(t, gamev1.Seat_SEAT_EAST, play.GetSeat())
	}
	assert.Equal(t, 3, passes)
	require.Len(t, made.GetHands(), 3)
	for _, hand := range made.GetHands() {
		assert.InDelta(t, costs[hand.GetHandNumber()], hand.GetCost(), 1e-9)
	}
	assert.InDelta(t, (costs[1]+costs[2]+costs[3])/3, made.GetCostPerHand(), 1e-9)
	assert.InDelta(t, game.GetHands()[0].GetScores()[engine.East].GetPoints(), made.GetHands()[0].GetPoints(), 1e-9)
	assert.False(t, made.GetHands()[0].GetUnfinished())
	assert.True(t, made.GetHands()[2].GetUnfinished())
}

func TestAMoonCountsTheSameUnderEitherRule(t *testing.T) {
	for subtracts, scores := range map[bool][]int32{false: {0, 26, 26, 26}, true: {-26, 0, 0, 0}} {
		game := &ratingv1.Game{Rules: &gamev1.Rules{MoonSubtracts: subtracts}, Hands: []*gamev1.HandRecord{{}}}
		for seat, score := range scores {
			game.Hands[0].Scores = append(game.Hands[0].Scores, &gamev1.Score{Seat: convert.Seat(engine.Seat(seat)), Points: score})
		}
		taken, _ := points(game, 1, engine.North)
		assert.InDelta(t, -13, taken, 1e-9)
		taken, _ = points(game, 1, engine.West)
		assert.InDelta(t, 13, taken, 1e-9)
	}
}

func TestAVerdictNeedsACostThatIsClearOfNoise(t *testing.T) {
	for want, options := range map[ratingv1.Verdict][]bot.Option{
		ratingv1.Verdict_VERDICT_GOOD:       {{}, {Cost: 0.49}, {Cost: 5, Noise: 2}},
		ratingv1.Verdict_VERDICT_INACCURACY: {{Cost: 0.5}, {Cost: 1.49, Noise: 0.4}},
		ratingv1.Verdict_VERDICT_MISTAKE:    {{Cost: 1.5, Noise: 0.4}, {Cost: 3.9}},
		ratingv1.Verdict_VERDICT_BLUNDER:    {{Cost: 4, Noise: 1}},
	} {
		for _, o := range options {
			assert.Equal(t, want, verdict(o), "%+v", o)
		}
	}
}

func TestAStoredCostIsGradedAsItStands(t *testing.T) {
	quick(t)
	hands, err := Moves(gametest.Play(t, 1, nil, 5), engine.North)
	require.NoError(t, err)
	assert.Equal(t, ratingv1.Verdict_VERDICT_GOOD, Grade(hands[0][0], 0.1))
	assert.Equal(t, ratingv1.Verdict_VERDICT_BLUNDER, Grade(hands[0][0], 26))
}

func TestAReviewStopsWhenAsked(t *testing.T) {
	quick(t)
	ctx, cancel := context.WithCancel(t.Context())
	moves := 0
	_, err := Seat(ctx, gametest.Play(t, 1, nil, gametest.ToTheEnd), engine.North, func(float64) { moves++; cancel() })
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, 1, moves)
}

func TestARecordThatIsNoGameIsRefused(t *testing.T) {
	for want, spoil := range map[string]func(*ratingv1.Game){
		"no seed": func(g *ratingv1.Game) { g.Seed = nil },
		"hand 1":  func(g *ratingv1.Game) { g.Hands[0].Plays[3].Seat = gamev1.Seat_SEAT_UNSPECIFIED },
		"hand 2":  func(g *ratingv1.Game) { g.Hands[0].Plays = nil },
	} {
		game := gametest.Play(t, 1, nil, 70)
		spoil(game)
		_, err := Moves(game, engine.North)
		assert.ErrorContains(t, err, want)
	}
}
