package bot

import (
	"math/rand/v2"

	"github.com/corazones-online/corazones/pkg/engine"
)

// The beginner knows that high cards and the queen are bad. It does not count
// cards, keep guards for the queen, empty a suit on purpose or notice a moon.

func easyPass(v *engine.View) engine.Cards {
	var pass engine.Cards
	for range 3 {
		pass |= 1 << best(v.Held&^pass, fright)
	}
	return pass
}

func easyPlay(v *engine.View, rng *rand.Rand) engine.Card {
	h := v.Hand()
	choices := preferWithout(v.Choices, queen)
	// Now and then it stops paying attention, though never so far as to throw the queen.
	if rng.IntN(8) == 0 {
		return choices.Nth(rng.IntN(choices.Len()))
	}
	if h.Trick() == 0 {
		return best(choices, func(c engine.Card) int { return -int(c.Rank()) })
	}
	top := h.Winning().Card
	if v.Choices&top.Suit().Cards() == 0 {
		return best(v.Choices, fright)
	}
	if ducks := v.Choices & below(top); ducks != 0 {
		return best(ducks, fright)
	}
	return choices.Lowest()
}

func fright(c engine.Card) int {
	switch {
	case c == engine.QueenOfSpades:
		return 100
	case c.Suit() == engine.Hearts:
		return int(c.Rank()) + 3
	default:
		return int(c.Rank())
	}
}
