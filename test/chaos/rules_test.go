//go:build linux

package chaos

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"math/bits"
	"slices"

	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
)

// These are the standard rules, written again without pkg/engine so that the checker shares no bug with
// the server.

// cards has a bit for each card: clubs, diamonds, spades, hearts, each from two to ace.
type cards uint64

const (
	twoOfClubs    cards = 1
	queenOfSpades cards = 1 << (2*13 + 10)
	hearts        cards = (1<<13 - 1) << (3 * 13)
)

func cardsOf(list ...*gamev1.Card) (set cards) {
	for _, card := range list {
		set |= 1 << (13*(int(card.GetSuit())-1) + int(card.GetRank()) - 2)
	}
	return set
}

func (c cards) count() int { return bits.OnesCount64(uint64(c)) }

func (c cards) suit() cards { return (1<<13 - 1) << (bits.TrailingZeros64(uint64(c)) / 13 * 13) }

func (c cards) points() int { return (c & hearts).count() + 13*(c&queenOfSpades).count() }

func (c cards) String() string {
	var names []byte
	for i := range 52 {
		if c>>i&1 == 1 {
			names = append(names, "23456789TJQKA"[i%13], "CDSH"[i/13], ' ')
		}
	}
	return "[" + string(bytes.TrimSpace(names)) + "]"
}

// preferring returns those of the cards that are wanted, or all if none is.
func (c cards) preferring(wanted cards) cards {
	if c&wanted != 0 {
		return c & wanted
	}
	return c
}

// legal returns what may be played from a hand to a trick. played is all the cards played in this hand.
func legal(held, played cards, trick []cards) cards {
	switch {
	case played == 0:
		return held & twoOfClubs
	case len(trick) == 0 && played&hearts == 0:
		return held.preferring(^hearts)
	case len(trick) == 0:
		return held
	case played.count() < 4:
		return held.preferring(trick[0].suit()).preferring(^(hearts | queenOfSpades))
	}
	return held.preferring(trick[0].suit())
}

// winner returns the place in a trick of the card that takes it.
func winner(trick []cards) (best int) {
	for i, card := range trick {
		if card&trick[0].suit() > trick[best] {
			best = i
		}
	}
	return best
}

// passDistance is how many seats clockwise a hand's passes go.
func passDistance(hand int) int { return [4]int{0, 1, 3, 2}[hand%4] }

func score(taken [4]cards) (points [4]int) {
	for seat := range points {
		if points[seat] = taken[seat].points(); points[seat] == 26 {
			points = [4]int{26, 26, 26, 26}
			points[seat] = 0
			break
		}
	}
	return points
}

func places(totals [4]int) [4]int {
	places := [4]int{1, 1, 1, 1}
	for seat, total := range totals {
		for _, other := range totals {
			if other < total {
				places[seat]++
			}
		}
	}
	return places
}

func deal(seed []byte, cuts [4][]byte, hand int) (held [4]cards) {
	mac := hmac.New(sha256.New, seed)
	for _, cut := range cuts {
		mac.Write(append([]byte{byte(len(cut))}, cut...))
	}
	mac = hmac.New(sha256.New, mac.Sum(nil))
	var deck [][]byte // each card after its sort key
	for card := range byte(52) {
		mac.Reset()
		mac.Write(append(binary.BigEndian.AppendUint32(nil, uint32(hand)), card))
		deck = append(deck, append(mac.Sum(nil), card))
	}
	slices.SortFunc(deck, bytes.Compare)
	for i, keyed := range deck {
		held[i/13] |= 1 << keyed[sha256.Size]
	}
	return held
}
