package model

import "github.com/corazones-online/corazones/pkg/engine"

const (
	queen engine.Cards = 1 << engine.QueenOfSpades
	jack  engine.Cards = 1 << engine.JackOfDiamonds
	twos  engine.Cards = 1 | 1<<13 | 1<<26 | 1<<39
)

// Table is a hand in play, with what every player remembers of it.
type Table struct {
	engine.Hand
	prize engine.Cards // the jack of diamonds, if it counts
	voids [4]uint8     // for each suit, a bit for each seat that has shown out
	// queenless has, for each seat, a bit for each other that it knows from the pass not to hold the queen.
	queenless [4]uint8
}

// NewTable starts the play with what each seat holds after the pass.
func NewTable(rules engine.Rules, held [4]engine.Cards) Table {
	return Table{Hand: engine.NewHand(rules, held), prize: prize(rules)}
}

// AfterPass starts the play once the passes have been exchanged.
func AfterPass(rules engine.Rules, d engine.Direction, dealt, passes [4]engine.Cards) Table {
	t := NewTable(rules, d.Exchange(dealt, passes))
	for s := range engine.Seat(4) {
		t.rememberPass(d, s, passes[s])
	}
	return t
}

func (t *Table) rememberPass(d engine.Direction, giver engine.Seat, pass engine.Cards) {
	if pass&queen != 0 {
		t.queenless[giver&3] = ^(1 << d.Receiver(giver))
	}
}

// TableOf returns the play so far, with only the viewer's cards filled in.
func TableOf(v *engine.View) Table {
	t := Table{Hand: v.Hand(), prize: prize(v.Rules)}
	t.rememberPass(v.Direction, v.Seat, v.Passed)
	t.rememberPass(v.Direction, v.Direction.Giver(v.Seat), v.Received)
	plays := v.Plays()
	for i, p := range plays {
		if led := plays[i&^3].Card.Suit(); p.Card.Suit() != led {
			t.voids[led] |= 1 << p.Seat
		}
	}
	return t
}

func prize(rules engine.Rules) engine.Cards {
	if rules.JackOfDiamonds {
		return jack
	}
	return 0
}

// Advance plays a legal card.
func (t *Table) Advance(c engine.Card) {
	led := t.Winning().Card.Suit()
	t.voids[led&3] |= flag(t.Trick() != 0) & flag(c.Suit() != led) << (t.Turn() & 3)
	t.PlayUnchecked(c)
}

// Settled reports whether every card that counts has been taken.
func (t *Table) Settled() bool { return (engine.PenaltyCards|t.prize)&^t.Gone() == 0 }

// VoidsBehind counts the seats yet to play to this trick that have shown out of a suit.
func (t *Table) VoidsBehind(s engine.Suit) int { return int(seats(t.voids[s&3] & t.behind())) }

// behind has a bit for each seat that plays to this trick after the present one.
func (t *Table) behind() uint8 {
	seats := uint8(0b111) >> (t.Played() & 3) << (t.Turn()&3 + 1)
	return (seats | seats>>4) & 0b1111
}

// distinct returns the lowest card of each run of equal legal cards. Two cards are
// equal if they count the same and every card between them is gone.
func (t *Table) distinct() engine.Cards {
	legal := t.Legal()
	plain := legal &^ (queen | t.prize)
	// The addition carries each card's bit up through the gone cards to the next live one.
	next := plain<<1 + t.Gone()&^twos
	return legal &^ (next & plain &^ twos)
}

// Run returns the legal cards that are equal to the option c.
func (t *Table) Run(c engine.Card) engine.Cards {
	higher := t.distinct() &^ (2<<c - 1)
	return t.Legal() &^ (1<<c - 1) & (higher&-higher - 1)
}
