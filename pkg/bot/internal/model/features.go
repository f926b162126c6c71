package model

import (
	"math/bits"

	"github.com/corazones-online/corazones/pkg/engine"
)

// The words in which all three models describe a position. A feature joins
// several of them into one number below 256, as digits of mixed radix.

const (
	highSpades   = queen<<1 | queen<<2
	lowSpades    = queen - 1<<26
	highDiamonds = jack<<1 | jack<<2 | jack<<3
	lowDiamonds  = jack - 1<<13
	hearts       = engine.PenaltyCards &^ queen
)

func count(s engine.Cards) uint8 { return uint8(bits.OnesCount64(uint64(s))) }

func seats(set uint8) uint8 { return uint8(bits.OnesCount8(set)) }

// underAll counts their cards of a suit that are lower than all of mine, and overAll those that are higher.
func underAll(mine, theirs engine.Cards) uint8 { return count(theirs & (mine&-mine - 1)) }

func overAll(mine, theirs engine.Cards) uint8 {
	return count(theirs >> (bits.Len64(uint64(mine)) & 63))
}

func flag(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}

// kinds sorts the deck into 8 kinds by the part that a card can still play: plain,
// heart, and below, equal to or above the queen and the prize jack while they are live.
func kinds(live, prize engine.Cards) *[64]uint8 {
	return &kindTables[flag(live&queen != 0)][flag(live&prize != 0)]
}

var kindTables = func() (tables [2][2][64]uint8) {
	for kind, cards := range []engine.Cards{0, hearts, lowSpades, queen, highSpades, lowDiamonds, jack, highDiamonds} {
		for c := range cards.All() {
			for i := range 4 {
				queenLive, jackLive := i&1, i>>1
				if (queenLive == 1 || c.Suit() != engine.Spades) && (jackLive == 1 || c.Suit() != engine.Diamonds) {
					tables[queenLive][jackLive][c] = uint8(kind)
				}
			}
		}
	}
	return tables
}()

// height says where a card stands among the others of its suit, in 4 steps: it
// cannot win, is low, is high, or cannot lose.
func height(lower, higher uint8) uint8 {
	return max(flag(lower > 0)+flag(lower >= higher), 3*flag(higher == 0))
}

// stage groups the tricks in 5, the first by itself.
func (t *Table) stage() uint8 {
	return [16]uint8{0, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 4}[t.Played()>>2&15]
}

// pot is what the open trick holds, of 4: nothing, hearts, the prize jack or the queen.
func (t *Table) pot() uint8 {
	return max(flag(t.Trick()&hearts != 0), 2*flag(t.Trick()&t.prize != 0), 3*flag(t.Trick()&queen != 0))
}

// A play has one of 8 roles: a lead, a discard, or a card under or over the
// winning one from the second, third or fourth seat.
const (
	roleLead    = 0
	roleDiscard = 1
	roleUnder   = 1 // plus the number of cards in the trick
	overStep    = 3
)

// role returns the role of playing from the given cards, and which of them add overStep to it.
func (t *Table) role(cards engine.Cards) (role uint8, over engine.Cards) {
	if t.Trick() == 0 {
		return roleLead, 0
	}
	top := t.Winning().Card
	if cards&top.Suit().Cards() == 0 {
		return roleDiscard, 0
	}
	return roleUnder + count(t.Trick()), cards &^ (1<<(top&63) - 1)
}

// soleTaker returns the seat that took the first penalty card, if it has taken all since.
func (t *Table) soleTaker() (engine.Seat, bool) {
	taken := t.Gone() & engine.PenaltyCards
	seat := flag(t.TakenBy(1)&taken != 0) | 2*flag(t.TakenBy(2)&taken != 0) | 3*flag(t.TakenBy(3)&taken != 0)
	return engine.Seat(seat), taken != 0 && t.TakenBy(engine.Seat(seat))&taken == taken
}

// losers estimates how many tricks a holding of one suit must lose if it tries to win them all.
func losers(mine, out engine.Cards) uint8 {
	beaten := count(mine & (1<<(bits.Len64(uint64(out))&63) - 1))
	masters := count(mine) - beaten
	return min(beaten, count(out&-(mine&-mine))) * flag(2*masters < count(out))
}

// weakness is a hand's losers, with those in hearts counted twice.
func weakness(held, out engine.Cards) uint8 {
	const c, d, s = 1<<13 - 1, 1<<26 - 1<<13, 1<<39 - 1<<26
	return losers(held&c, out&c) + losers(held&d, out&d) + losers(held&s, out&s) + 2*losers(held&hearts, out&hearts)
}
