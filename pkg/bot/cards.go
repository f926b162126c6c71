package bot

import "github.com/corazones-online/corazones/pkg/engine"

const (
	queen      engine.Cards = 1 << engine.QueenOfSpades
	highSpades              = queen<<1 | queen<<2
	jack       engine.Cards = 1 << engine.JackOfDiamonds
)

// below returns the lower cards of c's suit.
func below(c engine.Card) engine.Cards { return c.Suit().Cards() & (1<<c - 1) }

// above returns the higher cards of c's suit.
func above(c engine.Card) engine.Cards { return c.Suit().Cards() &^ (2<<c - 1) }

// preferWithout leaves the unwanted cards out, unless there are no others.
func preferWithout(cards, unwanted engine.Cards) engine.Cards {
	if rest := cards &^ unwanted; rest != 0 {
		return rest
	}
	return cards
}
