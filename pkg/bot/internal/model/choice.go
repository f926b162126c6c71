package model

import "github.com/corazones-online/corazones/pkg/engine"

// Situations counts the kinds of play that have a net of their own: a lead, a discard, and following suit.
const Situations = 3

// Choice describes the different plays open to a seat.
type Choice struct {
	Situation uint8
	Position  [PositionInputs]uint8
	// Count is how many of Cards and Inputs are in use.
	Count  int
	Cards  [13]engine.Card
	Inputs [13][CardInputs]uint8
}

// Describe fills in the choice of the seat whose turn it is. It reads no other seat's cards.
func (t *Table) Describe(c *Choice) {
	var (
		choices    = t.distinct()
		held       = t.Held(t.Turn())
		out        = engine.Deck &^ (t.Gone() | t.Trick() | held)
		role, over = t.role(choices)
		kinds      = kinds(held|out|t.Trick()&jack, t.prize)
		n          = 0
	)
	c.Situation = min(role, Situations-1)
	t.position(&c.Position, held, out)
	for rest := choices; rest != 0; {
		suit := rest.Lowest().Suit()
		var (
			mine, theirs = held & suit.Cards(), out & suit.Cards()
			length       = min(count(mine), 5) - 1
			left         = count(theirs)
			floor        = min(underAll(mine, theirs), 3)
			voids        = uint8(min(t.VoidsBehind(suit), 2))
			group        = rest & suit.Cards()
		)
		rest &^= group
		for cards := group; cards != 0; cards &= cards - 1 {
			var (
				card, bit = cards.Lowest(), cards & -cards
				kind      = kinds[card&63]
				wins      = flag(over&bit != 0)
				lower     = count(theirs & (bit - 1))
				higher    = left - lower
				high      = height(lower, higher)
				kept      = mine &^ bit
				peers     = group &^ over // the options with the same role
			)
			if wins != 0 {
				peers = over
			}
			// Whether it is the highest of its peers, and whether the lowest.
			place := 2*flag(peers&(cards&(cards-1)) == 0) + flag(peers&(bit-1) == 0)

			c.Cards[n] = card
			f := &c.Inputs[n]
			n++
			f[0] = ((role+overStep*wins)*8+kind)*4 + place
			f[1] = (wins*11+min(lower, 10))*11 + min(higher, 10)
			f[2] = ((length*4+floor)*3+voids)*4 + place
			f[3] = (uint8(suit)*13+left)*4 + high
			f[4] = (((max(uint8(suit), 1)-1)*5+length)*4+min(underAll(kept, theirs), 3))*4 + min(overAll(kept, theirs), 3)
			f[5] = ((kind*2+wins)*3+voids)*4 + high
		}
	}
	c.Count = n
}
