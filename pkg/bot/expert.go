package bot

import (
	"math/rand/v2"

	"github.com/corazones-online/corazones/pkg/bot/internal/model"
	"github.com/corazones-online/corazones/pkg/engine"
)

// The expert tries each move in many guesses at the hidden cards, and plays every
// guess out with a learned policy. Each seat of a playout sees only its own cards,
// so the expert never counts on knowledge that it will not have.

// How far the policy's opinion is trusted, in the units of prospects.
const playPrior, passPrior = 400, 1800

func expertPlay(v *engine.View, rng *rand.Rand, playouts int) engine.Card {
	m, table := model.Trained(), model.TableOf(v)
	moves := m.RankPlays(&table)
	if len(moves) == 1 {
		return moves[0].Cards.Highest()
	}
	var dealer model.Dealer
	dealer.Prepare(&m.Belief, v, model.Clues(nil, v))
	return halve(moves, playPrior, playouts,
		func() { table.Suppose(dealer.Deal(rng)) },
		func(move engine.Cards) int {
			t := table
			t.Advance(move.Highest())
			m.PlayOut(&t)
			return prospects(v, t.Taken())
		},
	).Highest()
}

func expertPass(v *engine.View, rng *rand.Rand, playouts int) engine.Cards {
	m := model.Trained()
	var dealt, passes [4]engine.Cards
	return halve(m.Shortlist(v.Rules, v.Direction, v.Held), passPrior, playouts,
		func() {
			dealt = model.DealAround(rng, v.Seat, v.Held)
			for s := range engine.Seat(4) {
				if s != v.Seat {
					passes[s] = m.FinishPass(v.Rules, v.Direction, dealt[s], 0)
				}
			}
		},
		func(move engine.Cards) int {
			passes[v.Seat] = move
			t := model.NewTable(v.Rules, v.Direction.Exchange(dealt, passes))
			m.PlayOut(&t)
			return prospects(v, t.Taken())
		},
	)
}
