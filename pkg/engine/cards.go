package engine

import (
	"fmt"
	"iter"
	"math/bits"
	"strings"
)

// Cards is a set in which bit i stands for card i, so |, & and &^ are union,
// intersection and difference.
type Cards uint64

const (
	// Deck is all 52 cards.
	Deck Cards = 1<<deckSize - 1
	// PenaltyCards are the hearts and the queen of spades.
	PenaltyCards = allHearts | 1<<QueenOfSpades

	allClubs  Cards = 1<<suitSize - 1
	allHearts       = allClubs << (suitSize * Hearts)
)

// CardsOf returns the set of the given cards.
func CardsOf(cards ...Card) Cards {
	var set Cards
	for _, c := range cards {
		set |= 1 << c
	}
	return set
}

// Has reports whether c is in the set.
func (s Cards) Has(c Card) bool { return s>>c&1 != 0 }

// Len returns the number of cards in the set.
func (s Cards) Len() int { return bits.OnesCount64(uint64(s)) }

// Lowest returns the card with the lowest number. The set must not be empty.
func (s Cards) Lowest() Card { return Card(bits.TrailingZeros64(uint64(s))) }

// Highest returns the card with the highest number. The set must not be empty.
func (s Cards) Highest() Card { return Card(bits.Len64(uint64(s)) - 1) }

// Nth returns the card that has n lower cards in the set, for n below [Cards.Len].
func (s Cards) Nth(n int) Card {
	// A random n would make a plain loop's exit unpredictable. Most choices are
	// among a few cards, so the first steps are written to compile without branches.
	for ; n > 3; n -= 4 {
		s &= s - 1
		s &= s - 1
		s &= s - 1
		s &= s - 1
	}
	s &= s - Cards(n&1)
	s &= s - Cards(n>>1&1)
	s &= s - Cards(n>>1&1)
	return s.Lowest()
}

// All yields the cards in ascending order.
func (s Cards) All() iter.Seq[Card] {
	return func(yield func(Card) bool) {
		for rest := s; rest != 0; rest &= rest - 1 {
			if !yield(rest.Lowest()) {
				return
			}
		}
	}
}

// String lists the cards in ascending order, such as "2C TD QS".
func (s Cards) String() string {
	names := make([]string, 0, s.Len())
	for c := range s.All() {
		names = append(names, c.String())
	}
	return strings.Join(names, " ")
}

// ParseCards reads cards in any order, separated by spaces or commas. It refuses
// a card that is named twice.
func ParseCards(text string) (Cards, error) {
	var set Cards
	for name := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
		c, err := ParseCard(name)
		if err != nil {
			return 0, err
		}
		if set.Has(c) {
			return 0, fmt.Errorf("%v is listed twice: name each card once", c)
		}
		set |= 1 << c
	}
	return set, nil
}
