package model

import "github.com/corazones-online/corazones/pkg/engine"

// Clue is one reason to think that a seat holds a hidden card, or that it does not.
type Clue struct {
	Seat engine.Seat
	Option
}

// passClasses follow the 64 classes of plays.
const passClasses = 64

// Clues appends what the pass and the others' plays suggest about each hidden card.
func Clues(clues []Clue, v *engine.View) []Clue {
	plays := v.Plays()
	var shown [4]engine.Cards
	for _, p := range plays {
		shown[p.Seat] |= 1 << p.Card
	}
	hidden := engine.Deck &^ (v.Held | v.Passed | shown[0] | shown[1] | shown[2] | shown[3])

	var start [4]engine.Cards
	if len(plays) > 0 {
		start[plays[0].Seat] = 1 << engine.TwoOfClubs
	}
	t := NewTable(v.Rules, start)
	for _, p := range plays {
		if p.Seat != v.Seat && p.Card != engine.TwoOfClubs {
			clues = t.playClues(clues, p, hidden)
		}
		t.Advance(p.Card)
	}
	for s := range engine.Seat(4) {
		if s != v.Seat {
			clues = t.passClues(clues, v, s, shown[s], hidden)
		}
	}
	return clues
}

// playClues sets each hidden card beside the card that was chosen in its place.
func (t *Table) playClues(clues []Clue, p engine.Play, hidden engine.Cards) []Clue {
	live := engine.Deck &^ (t.Gone() | t.Trick())
	standing := func(c engine.Card) uint8 { // in 4 steps, by the live cards above it
		return min((count(live&c.Suit().Cards()&^(2<<c-1))+2)/3, 3)
	}
	var (
		role, over  = t.role(1 << p.Card)
		kind        = kinds(live, t.prize)
		class       = (role+overStep*flag(over != 0))*8 + kind[p.Card]
		taker, sole = t.soleTaker()
		moon        = flag(t.Gone()&engine.PenaltyCards == 0) + flag(sole)*(2+flag(taker == p.Seat))
		round       = count(t.Gone()&p.Card.Suit().Cards()) / 4
		chosen      = standing(p.Card)
	)
	if role > roleDiscard {
		hidden &= p.Card.Suit().Cards() | queen | highSpades // Following suit says little of the rest.
	}
	for c := range hidden.All() {
		relation := 16 + kind[c]*4 + standing(c) // of 48
		if c.Suit() == p.Card.Suit() {
			between := live & (1<<max(c, p.Card) - 2<<min(c, p.Card))
			beats := flag(role > roleDiscard && c > t.Winning().Card)
			relation = (flag(c > p.Card)*2+beats)*4 + min((count(between)+1)/2, 3)
		}
		clues = append(clues, Clue{Seat: p.Seat, Option: Option{Card: c, Class: class, Features: [Features]uint8{
			relation,
			relation*4 + t.pot(),
			relation*5 + t.stage(),
			relation*4 + moon,
			relation*4 + chosen,
			relation*4 + round,
			min(relation, 16)*8 + kind[c],
			relation*2 + flag(live&queen != 0),
		}}})
	}
	return clues
}

// passClues describes what a seat tends to keep and to be given, and the shape that it has shown.
func (t *Table) passClues(clues []Clue, v *engine.View, s engine.Seat, shown, hidden engine.Cards) []Clue {
	class := passClasses + flag(v.Direction.Giver(v.Seat) == s) + 2*flag(v.Direction.Receiver(v.Seat) == s) +
		4*flag(v.Direction == engine.Hold)
	for c := range hidden.All() {
		suit, card := c.Suit().Cards(), uint8(c)
		received := v.Received & suit
		clues = append(clues, Clue{Seat: s, Option: Option{Card: c, Class: class, Features: [Features]uint8{
			card,
			card*4 + count(received),
			card*4 + count(received&(1<<c-1)),
			card*4 + count(v.Passed&suit),
			card*4 + min(count(shown&suit), 3),
			card*4 + min(count(v.Received&(twos*0b111111)), 3), // A pass of low cards means a strong hand.
			card*2 + flag(t.prize != 0),
			(uint8(c.Suit())*6+min(count(shown&suit), 5))*10 + min(count(hidden&suit), 9),
		}}})
	}
	return clues
}
