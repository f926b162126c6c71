package model

import (
	"math"
	"math/rand/v2"

	"github.com/corazones-online/corazones/pkg/engine"
)

// PassOptions describes the cards that can be added to an unfinished pass.
func PassOptions(room *Options, rules engine.Rules, d engine.Direction, dealt, passed engine.Cards) []Option {
	var (
		held, out = dealt &^ passed, engine.Deck &^ dealt
		kind      = kinds(engine.Deck, prize(rules))
		lady      = flag(held&queen != 0) + 2*flag(passed&queen != 0)
		spades    = (lady*2+flag(held&highSpades != 0))*6 + min(count(held&lowSpades), 5)
		weak      = min(weakness(held, out), 11)
		honours   = min(count(held&(twos<<10|twos<<11|twos<<12)), 7)
		heartGap  = min(losers(held&hearts, out&hearts), 3)
		n         = 0
	)
	for c := range held.All() {
		var (
			mine    = held & c.Suit().Cards()
			length  = min(count(mine), 6) - 1
			rank    = uint8(c.Rank() - engine.Two)
			lower   = count(mine & (1<<c - 1))
			higher  = count(mine) - lower - 1
			highest = flag(higher == 0)
			lowest  = uint8(mine.Lowest().Rank() - engine.Two)
			second  = uint8((mine & (mine - 1)).Lowest().Rank() - engine.Two)
		)
		room[n] = Option{Card: c, Class: count(passed)*8 + kind[c], Features: [Features]uint8{
			rank,
			(rank*6+length)*2 + flag(c.Suit() == engine.Clubs),
			(rank*4+min(lower, 3))*4 + min(higher, 3),
			(lowest*6+length)*2 + highest,
			(second*6+length)*2 + highest,
			spades*6 + length,
			spades*3 + uint8(d),
			(rank*3+uint8(d))*3 + lady,
			(rank*6+length)*3 + count(passed&c.Suit().Cards()),
			weak*13 + rank,
			(honours*4+heartGap)*7 + rank/2,
			(weak*6+length)*3 + highest + 2*flag(lower == 0)*(1-highest),
		}}
		n++
	}
	return room[:n]
}

// FinishPass adds the policy's favourite cards to a pass until it has three.
func (m *Model) FinishPass(rules engine.Rules, d engine.Direction, dealt, passed engine.Cards) engine.Cards {
	var room Options
	for passed.Len() < 3 {
		passed |= 1 << m.Pass.best(PassOptions(&room, rules, d, dealt, passed))
	}
	return passed
}

// Chances returns how likely the policy is to choose each option.
func (w *Weights) Chances(options []Option) (chances [13]float64) {
	sum := 0.0
	for i := range options {
		chances[i] = math.Exp(float64(w.Score(&options[i])) / Unit)
		sum += chances[i]
	}
	for i := range options {
		chances[i] /= sum
	}
	return chances
}

// DealAround gives one seat the cards in held, and shares out the rest at random.
func DealAround(rng *rand.Rand, seat engine.Seat, held engine.Cards) (dealt [4]engine.Cards) {
	dealt[seat] = held
	rest := engine.Deck &^ held
	for s := range dealt {
		for dealt[s].Len() < 13 {
			card := engine.Cards(1) << rest.Nth(rng.IntN(rest.Len()))
			dealt[s] |= card
			rest &^= card
		}
	}
	return dealt
}
