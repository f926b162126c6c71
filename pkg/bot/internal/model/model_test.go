package model_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/pkg/bot"
	"github.com/corazones-online/corazones/pkg/bot/internal/model"
	"github.com/corazones-online/corazones/pkg/engine"
)

// eachPlay has four Easy bots, whom the model was never trained on, play some
// hands, and visits every position with the view of the seat on turn and the truth.
func eachPlay(t *testing.T, visit func(v *engine.View, truth [4]engine.Cards)) {
	t.Helper()
	rng, easy := rand.New(rand.NewPCG(1, 0)), bot.Bot{Level: bot.Easy}
	for i := range 40 {
		deal := model.DealAround(rng, engine.North, 0)
		if i%10 == 3 { // a hold hand in which east must play a penalty card on the first trick
			deal = model.DealAround(rng, engine.East, engine.PenaltyCards&^engine.CardsOf(engine.PenaltyCards.Highest()))
		}
		game, err := engine.NewGameAt(engine.Rules{JackOfDiamonds: i%3 == 0}, engine.Shuffle{}, engine.Position{HandNumber: 1 + i%4, Deal: deal})
		require.NoError(t, err)
		for s := engine.North; game.Phase() == engine.Passing; s++ {
			require.NoError(t, game.Pass(s, easy.Pass(game.View(s))))
		}
		for game.Phase() == engine.Playing {
			var truth [4]engine.Cards
			for s := range engine.Seat(4) {
				truth[s] = game.View(s).Held
			}
			v := game.View(game.SpectatorView().Turn)
			visit(&v, truth)
			require.NoError(t, game.Play(v.Seat, easy.Play(v)))
		}
	}
}

func TestGuessesFitAllThatWasSeen(t *testing.T) {
	t.Parallel()
	var dealer model.Dealer
	rng := rand.New(rand.NewPCG(2, 0))
	eachPlay(t, func(v *engine.View, truth [4]engine.Cards) {
		dealer.Prepare(&model.Trained().Belief, v, model.Clues(nil, v))
		guess := dealer.Deal(rng)
		require.Equal(t, v.Held, guess[v.Seat])
		for _, p := range v.Plays() {
			guess[p.Seat] |= engine.CardsOf(p.Card)
		}
		require.Equal(t, engine.Deck, guess[0]|guess[1]|guess[2]|guess[3])
		require.Equal(t, [4]int{13, 13, 13, 13}, [4]int{guess[0].Len(), guess[1].Len(), guess[2].Len(), guess[3].Len()}, "truth %v", truth)
		require.Zero(t, v.Passed&^guess[v.Direction.Receiver(v.Seat)])
		hand := engine.NewHand(v.Rules, guess)
		for _, p := range v.Plays() {
			require.NoError(t, hand.Play(p.Card))
		}
	})
}

func TestCluesImproveTheGuesses(t *testing.T) {
	t.Parallel()
	var dealer model.Dealer
	var right [2]int
	rng := rand.New(rand.NewPCG(3, 0))
	eachPlay(t, func(v *engine.View, truth [4]engine.Cards) {
		for i, clues := range [][]model.Clue{nil, model.Clues(nil, v)} {
			dealer.Prepare(&model.Trained().Belief, v, clues)
			for s, cards := range dealer.Deal(rng) {
				right[i] += (cards & truth[s] &^ v.Held).Len()
			}
		}
	})
	t.Logf("cards placed right: %d without clues, %d with", right[0], right[1])
	assert.Greater(t, float64(right[1]), 1.02*float64(right[0]))
}

func TestPolicyIsBlindToOtherHands(t *testing.T) {
	t.Parallel()
	eachPlay(t, func(v *engine.View, truth [4]engine.Cards) {
		table := model.TableOf(v)
		var blind, sighted model.Choice
		table.Describe(&blind)
		table.Suppose(truth)
		table.Describe(&sighted)
		require.Equal(t, blind, sighted)
	})
}

func TestOnlyEqualCardsAreMerged(t *testing.T) {
	t.Parallel()
	eachPlay(t, func(v *engine.View, _ [4]engine.Cards) {
		table := model.TableOf(v)
		var want []engine.Cards
		for c := range v.Choices.All() {
			last := len(want) - 1
			if last >= 0 {
				previous := want[last].Highest()
				between := engine.Cards(1<<c - 2<<previous)
				if previous.Suit() == c.Suit() && between&^table.Gone() == 0 &&
					v.Rules.Points(engine.CardsOf(c)) == v.Rules.Points(engine.CardsOf(previous)) {
					want[last] |= engine.CardsOf(c)
					continue
				}
			}
			want = append(want, engine.CardsOf(c))
		}
		var got []engine.Cards
		for _, move := range model.Trained().RankPlays(&table) {
			got = append(got, move.Cards)
		}
		require.Equal(t, want, got)
	})
}
