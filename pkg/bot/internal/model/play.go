package model

import "github.com/corazones-online/corazones/pkg/engine"

// Options describes the different plays open to the seat whose turn it is. It
// reads no other seat's cards.
func (t *Table) Options(room *Options) []Option {
	var (
		choices    = t.distinct()
		held       = t.Held(t.Turn())
		out        = engine.Deck &^ (t.Gone() | t.Trick() | held)
		role, over = t.role(choices)
		kind       = kinds(held|out|t.Trick()&jack, t.prize)
		stage, pot = t.stage(), t.pot()
		moon       = t.moon(held, out)
		escapes    = min(exits(held, out), 3)
		lady       = flag(held&queen != 0) + 2*flag(out&queen != 0) // played, held or out
		spades     = (lady*2+flag(held&highSpades != 0))*5 + min(count(held&lowSpades), 4)
		n          = 0
	)
	for rest := choices; rest != 0; {
		suit := rest.Lowest().Suit()
		var (
			mine, theirs = held & suit.Cards(), out & suit.Cards()
			length       = min(count(mine), 5) - 1
			left         = count(theirs)
			leftBand     = min(left, (left+3)/2, 6)
			floor        = min(count(theirs&(mine&-mine-1)), 3) // their cards under my lowest
			voids        = uint8(min(t.VoidsBehind(suit), 2))
			group        = rest & suit.Cards()
		)
		rest &^= group
		for cards := group; cards != 0; cards &= cards - 1 {
			var (
				card, under = cards.Lowest(), cards&-cards - 1
				wins        = over & (cards & -cards)
				lower       = count(theirs & under)
				higher      = left - lower
				high        = height(lower, higher)
				highBand    = max(high, 1) - 1
				peers       = group &^ over // the options with the same role
			)
			if wins != 0 {
				peers = over
			}
			highest := flag(peers&(cards&(cards-1)) == 0)
			place := 2*highest + flag(peers&under == 0)

			o := &room[n]
			n++
			o.Card, o.Class = card, (role+overStep*flag(wins != 0))*8+kind[card&63]
			f := &o.Features
			f[0] = (lady*9+min(lower, 8))*8 + min(higher, 7)
			f[1] = ((lady*5+length)*4+floor)*4 + place
			f[2] = ((lady*7+leftBand)*3+voids)*4 + high
			f[3] = ((lady*5+stage)*4+escapes)*4 + high
			f[4] = (pot*13+uint8(card)-13*uint8(suit))*4 + place
			f[5] = (spades*4+min(length, 3))*2 + highest
			f[6] = (length*12+min(left, 11))*4 + high
			f[7] = ((voids*5+stage)*4+min(higher, 3))*4 + min(lower, 3)
			f[8] = (moon*4+pot)*3 + highBand
			f[9] = (moon*4+max(stage, 1)-1)*3 + highBand
			f[10] = (moon*3+lady)*4 + place
			f[11] = (moon*3+min(length, 2))*4 + min(higher, 3)
		}
	}
	return room[:n]
}
