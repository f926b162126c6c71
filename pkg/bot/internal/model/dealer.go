package model

import (
	"math"
	"math/rand/v2"

	"github.com/corazones-online/corazones/pkg/engine"
)

// Dealer guesses the three hands that a viewer cannot see. A deal's chance is the
// product of the odds of each card lying where it does, among the deals that give
// every seat the right number of cards. Drawing is exact, and never has to start over.
type Dealer struct {
	seat  engine.Seat
	held  engine.Cards
	cards []engine.Card
	odds  [52][3]float64 // for the three seats after the viewer's
	needs [3]int
	// ways[i][a+1][b+1] is the summed odds of all ways to place cards[i:] with a going
	// to the first seat and b to the second. The margin of zeros saves a test for a full hand.
	ways [40][15][15]float64
}

// Prepare sets the dealer up for a view in the playing phase, and its [Clues].
func (d *Dealer) Prepare(belief *Weights, v *engine.View, clues []Clue) {
	var scores [4][52]int
	for i := range clues {
		scores[clues[i].Seat][clues[i].Card] += belief.Score(&clues[i].Option)
	}
	possible, needs := possibleCards(v)
	d.seat, d.held, d.cards = v.Seat, v.Held, d.cards[:0]
	for c := range (possible[0] | possible[1] | possible[2] | possible[3]).All() {
		d.cards = append(d.cards, c)
		for k := range engine.Seat(3) {
			s := (v.Seat + 1 + k) & 3
			d.needs[k], d.odds[c][k] = needs[s], 0
			if possible[s].Has(c) {
				// People do the unexpected, so no hunch may rule a deal out.
				d.odds[c][k] = math.Exp(min(max(float64(scores[s][c])/Unit, -6), 6))
			}
		}
	}

	d.ways[len(d.cards)] = [15][15]float64{1: {1: 1}}
	for i := len(d.cards) - 1; i >= 0; i-- {
		odds, next := &d.odds[d.cards[i]], &d.ways[i+1]
		for a := 1; a <= d.needs[0]+1; a++ {
			for b := 1; b <= d.needs[1]+1; b++ {
				d.ways[i][a][b] = odds[0]*next[a-1][b] + odds[1]*next[a][b-1] + odds[2]*next[a][b]
			}
		}
	}
}

// Deal returns a guess at what every seat holds.
func (d *Dealer) Deal(rng *rand.Rand) (held [4]engine.Cards) {
	held[d.seat] = d.held
	a, b := d.needs[0]+1, d.needs[1]+1
	for i, c := range d.cards {
		odds, next := &d.odds[c], &d.ways[i+1]
		first := odds[0] * next[a-1][b]
		second := first + odds[1]*next[a][b-1]
		draw := rng.Float64() * (second + odds[2]*next[a][b])
		k := flag(draw >= first) + flag(draw >= second)
		held[(d.seat+1+engine.Seat(k))&3] |= 1 << c
		a -= int(flag(k == 0))
		b -= int(flag(k == 1))
	}
	return held
}

// possibleCards returns which hidden cards the rules allow each other seat to hold, and how many it holds.
func possibleCards(v *engine.View) (possible [4]engine.Cards, needs [4]int) {
	for s := range engine.Seat(4) {
		needs[s], possible[s] = 13, engine.Deck&^v.Held
		if s != v.Direction.Receiver(v.Seat) {
			possible[s] &^= v.Passed
		}
	}
	possible[v.Seat] = 0

	plays, replay := v.Plays(), engine.NewHand(v.Rules, [4]engine.Cards{})
	for i, p := range plays {
		led := plays[i&^3].Card.Suit()
		if p.Card.Suit() != led {
			possible[p.Seat] &^= led.Cards()
		}
		if i < 4 && engine.PenaltyCards.Has(p.Card) && !v.Rules.PointsOnFirstTrick {
			possible[p.Seat] &= engine.PenaltyCards
		}
		if i%4 == 0 && led == engine.Hearts && !replay.HeartsBroken() {
			possible[p.Seat] &= hearts
		}
		replay.PlayUnchecked(p.Card)
		needs[p.Seat]--
	}
	for s := range possible {
		possible[s] &^= replay.Gone() | replay.Trick()
	}
	return possible, needs
}
