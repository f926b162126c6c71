package engine

import (
	"fmt"
	"strings"
)

// Suit is one of the four suits.
type Suit uint8

// The suits, in the order that numbers the cards.
const (
	Clubs Suit = iota
	Diamonds
	Spades
	Hearts
)

// Rank is a card's height within its suit. Aces are high.
type Rank uint8

// The ranks. A numbered card's rank is its number.
const (
	Two Rank = iota + 2
	Three
	Four
	Five
	Six
	Seven
	Eight
	Nine
	Ten
	Jack
	Queen
	King
	Ace
)

// Card numbers the deck from 0 to 51: clubs, diamonds, spades, hearts, each from two to ace.
type Card uint8

// The cards that the rules name.
const (
	TwoOfClubs     = Card(Clubs) * suitSize
	JackOfDiamonds = Card(Diamonds)*suitSize + Card(Jack-Two)
	QueenOfSpades  = Card(Spades)*suitSize + Card(Queen-Two)
)

const (
	suitSize    = 13
	deckSize    = 52
	rankLetters = "23456789TJQKA"
	suitLetters = "CDSH"
)

// NewCard returns the card of a rank and a suit. If either is out of range, the
// result is a number above 51, which no hand holds.
func NewCard(r Rank, s Suit) Card {
	if r < Two || r > Ace || s > Hearts {
		return deckSize
	}
	return Card(s)*suitSize + Card(r-Two)
}

// Rank returns the card's rank.
func (c Card) Rank() Rank { return Rank(c%suitSize) + Two }

// Suit returns the card's suit.
func (c Card) Suit() Suit { return Suit(c / suitSize) }

// String returns the rank and the suit as one letter each, such as "QS" or "TD".
func (c Card) String() string {
	if c >= deckSize {
		return fmt.Sprintf("Card(%d)", uint8(c))
	}
	return string([]byte{rankLetters[c%suitSize], suitLetters[c.Suit()]})
}

// ParseCard reads what [Card.String] writes. It also takes lower case, outer
// spaces and "10" for a ten.
func ParseCard(text string) (Card, error) {
	name := strings.Replace(strings.ToUpper(strings.TrimSpace(text)), "10", "T", 1)
	if len(name) == 2 {
		rank, suit := strings.IndexByte(rankLetters, name[0]), strings.IndexByte(suitLetters, name[1])
		if rank >= 0 && suit >= 0 {
			return Card(suit*suitSize + rank), nil
		}
	}
	return 0, fmt.Errorf("%.20q is not a card: write a rank and a suit, such as QS or TD", text)
}

// String returns the suit's name in the plural, such as "clubs".
func (s Suit) String() string {
	if s > Hearts {
		return fmt.Sprintf("Suit(%d)", uint8(s))
	}
	return [...]string{"clubs", "diamonds", "spades", "hearts"}[s]
}

// Cards returns the thirteen cards of the suit.
func (s Suit) Cards() Cards { return allClubs << (suitSize * (s & 3)) }
