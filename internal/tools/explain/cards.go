package explain

import (
	"fmt"

	"github.com/corazones-online/corazones/internal/platform/convert"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

var rankNames = [...]string{"two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace"}

// setOf reads the cards of a review, which are sound.
func setOf(list []*gamev1.Card) engine.Cards {
	cards, _ := convert.EngineCards(list)
	return cards
}

// subjects names two moves. Two cards of one suit need only their ranks, unless one could pass for a card that scores.
func subjects(a, b engine.Cards) (first, second string) {
	if a.Len() > 1 {
		return "passing " + a.String(), "passing " + b.String()
	}
	plain := func(card engine.Card) bool { return card.Rank() != engine.Queen && card.Rank() != engine.Jack }
	name := func(card engine.Card) string {
		rank := rankNames[card.Rank()-engine.Two]
		if a.Lowest().Suit() == b.Lowest().Suit() && plain(a.Lowest()) && plain(b.Lowest()) {
			return "the " + rank
		}
		return fmt.Sprintf("the %s of %v", rank, card.Suit())
	}
	return name(a.Lowest()), name(b.Lowest())
}
