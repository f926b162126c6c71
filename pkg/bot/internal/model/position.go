package model

import "github.com/corazones-online/corazones/pkg/engine"

// position describes what bears on every card of the seat whose turn it is. Out is what the others still hold.
func (t *Table) position(f *[PositionInputs]uint8, held, out engine.Cards) {
	var (
		others       = 0b1111 &^ (uint8(1) << (t.Turn() & 3))
		mayHoldQueen = others &^ (t.voids[engine.Spades] | t.queenless[t.Turn()&3]) * flag(out&queen != 0)
		queenBehind  = mayHoldQueen & t.behind()

		weak       uint8 // the hand's weakness for a moon
		exits      uint8 // its cards that are sure to lose the lead
		voids      uint8 // for each suit, how many of the others have shown out
		queenFalls uint8 // for each suit, whether the queen may be discarded on it
	)
	for s := range engine.Suit(4) {
		mine, theirs := held&s.Cards(), out&s.Cards()
		left := count(theirs)
		f[s] = ((min(count(mine), 4)*4+min(underAll(mine, theirs), 3))*3+min(overAll(mine, theirs), 2))*4 + min((left+3)/4, 3)
		weak += losers(mine, theirs) << flag(s == engine.Hearts)
		exits += underAll(theirs, mine) * flag(left != 0)
		voids = voids*3 + min(seats(t.voids[s]&others), 2)
		queenFalls = queenFalls*2 + flag(t.voids[s]&queenBehind != 0)
	}
	var (
		lady        = flag(held&queen != 0) + 2*flag(out&queen != 0) // played, held or out
		spades      = (lady*3+count(held&highSpades))*2 + flag(out&highSpades != 0)
		trick       = (count(t.Trick())*4+count(t.Trick()&hearts))*4 + flag(t.Trick()&queen != 0) + 2*flag(t.Trick()&t.prize != 0)
		taken       = t.Gone() & engine.PenaltyCards
		taker, only = t.soleTaker()
		sole        = flag(only)
		// Who can still shoot the moon: anybody, nobody, or one seat, counted from this one.
		shooter = flag(taken != 0) + sole*(1+uint8(taker-t.Turn())&3)
		winning = sole & flag(t.Trick() != 0) & flag(t.Winning().Seat == taker)
		toPlay  = sole & (t.behind() >> taker)
		gaps    = sole * (t.voids[0]>>taker&1 | t.voids[1]>>taker&1<<1 | t.voids[2]>>taker&1<<2 | t.voids[3]>>taker&1<<3)
		missed  = sole * min(count(t.Gone()&^t.TakenBy(taker))/6, 3) // the tricks that it has left to others
	)
	f[4] = (spades*6+min(count(held&lowSpades), 5))*2 + flag(t.VoidsBehind(engine.Spades) > 0)
	f[5] = (shooter*5+min((count(taken&hearts)+1)/2, 4))*8 + min(weak, 7)
	f[6] = trick*3 + winning + 2*toPlay
	f[7] = (uint8(t.Played()>>2)*2+flag(t.HeartsBroken()))*8 + min(exits, 7)
	f[8] = voids*3 + flag(held&t.prize != 0) + 2*flag(out&t.prize != 0)
	f[9] = (gaps*4+missed)*3 + sole + flag(shooter == 2)
	f[10] = ((min(shooter, 3)*2+flag(taken&queen != 0))*4+min(overAll(held&hearts, out&hearts), 3))*7 + min(count(held&hearts), 6)
	f[11] = (queenFalls*4+seats(mayHoldQueen))*4 + seats(queenBehind)
}
