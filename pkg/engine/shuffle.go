package engine

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
)

// MaxCut is the length of the longest cut, in bytes.
const MaxCut = 32

// Seed is the dealer's secret share of a game's randomness.
type Seed [32]byte

// Commitment returns the seed's SHA-256. Showing it before the players cut
// binds the dealer to the seed without giving the seed away.
func (s Seed) Commitment() [32]byte { return sha256.Sum256(s[:]) }

// Cut returns the seed that follows from a secret and any number of players' cuts, for a
// round in which every table has the same deals. The order of the cuts does not matter, and
// an empty one changes nothing.
func (s Seed) Cut(cuts [][]byte) (Seed, error) {
	mac := hmac.New(sha256.New, s[:])
	for _, cut := range slices.SortedFunc(slices.Values(cuts), bytes.Compare) {
		if len(cut) > MaxCut {
			return Seed{}, fmt.Errorf("a cut has %d bytes: give at most %d", len(cut), MaxCut)
		}
		if len(cut) > 0 {
			mac.Write([]byte{byte(len(cut))})
			mac.Write(cut)
		}
	}
	return Seed(mac.Sum(nil)), nil
}

// Shuffle fixes every deal of one game. It is as secret as the seed.
type Shuffle struct{ key [sha256.Size]byte }

// NewShuffle mixes the seed with the four players' cuts, north's first. A cut may be empty.
func NewShuffle(seed Seed, cuts [4][]byte) (Shuffle, error) {
	mac := hmac.New(sha256.New, seed[:])
	for s := range Seat(4) {
		cut := cuts[s]
		if len(cut) > MaxCut {
			return Shuffle{}, fmt.Errorf("%v's cut has %d bytes: give at most %d", s, len(cut), MaxCut)
		}
		mac.Write([]byte{byte(len(cut))})
		mac.Write(cut)
	}
	return Shuffle{key: [sha256.Size]byte(mac.Sum(nil))}, nil
}

// Deal returns each seat's cards in a hand, counted from 1. It orders the deck by
// a keyed hash of each card, which is easy to repeat in any language.
func (s Shuffle) Deal(handNumber int) [4]Cards {
	var (
		deck    [deckSize]Card
		hashes  [deckSize][sha256.Size]byte
		message [5]byte
	)
	binary.BigEndian.PutUint32(message[:], uint32(handNumber))
	mac := hmac.New(sha256.New, s.key[:])
	for c := range Card(deckSize) {
		deck[c], message[4] = c, byte(c)
		mac.Reset()
		mac.Write(message[:])
		mac.Sum(hashes[c][:0])
	}
	slices.SortFunc(deck[:], func(a, b Card) int { return bytes.Compare(hashes[a][:], hashes[b][:]) })

	var deal [4]Cards
	for i, c := range deck {
		deal[i/suitSize] |= 1 << c
	}
	return deal
}
