package bot

import (
	"math/rand/v2"

	"github.com/corazones-online/corazones/pkg/bot/internal/model"
	"github.com/corazones-online/corazones/pkg/engine"
)

// The expert tries each move in many guesses at the hidden cards, and plays every
// guess out with a learned policy. Each seat of a playout sees only its own cards,
// so the expert never counts on knowledge that it will not have.

const playPrior, passPrior = 400, 1800

func playSearch(v *engine.View, rng *rand.Rand) *search {
	m, table := model.Trained(), model.TableOf(v)
	var dealer model.Dealer
	dealer.Prepare(&m.Belief, v, model.Clues(nil, v))
	return &search{
		moves: m.RankPlays(&table), prior: playPrior,
		guess: func() { table.Suppose(dealer.Deal(rng)) },
		try: func(move engine.Cards) outcome {
			t := table
			t.Advance(move.Highest())
			m.PlayOut(&t)
			return outcomeOf(v, t.Taken())
		},
	}
}

func passSearch(v *engine.View, rng *rand.Rand) *search {
	m := model.Trained()
	var dealt, passes [4]engine.Cards
	return &search{
		moves: m.Shortlist(v.Rules, v.Direction, v.Held), prior: passPrior,
		guess: func() {
			dealt = model.DealAround(rng, v.Seat, v.Held)
			for s := range engine.Seat(4) {
				if s != v.Seat {
					passes[s] = m.FinishPass(v.Rules, v.Direction, dealt[s], 0)
				}
			}
		},
		try: func(move engine.Cards) outcome {
			passes[v.Seat] = move
			t := model.AfterPass(v.Rules, v.Direction, dealt, passes)
			m.PlayOut(&t)
			return outcomeOf(v, t.Taken())
		},
	}
}
