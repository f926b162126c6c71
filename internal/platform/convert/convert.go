// Package convert translates between our own values and the API's.
package convert

import (
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

// deck holds each card's message once, for every response to share.
var deck = func() (deck [52]*gamev1.Card) {
	for card := range engine.Card(len(deck)) {
		deck[card] = &gamev1.Card{Rank: gamev1.Rank(card.Rank()), Suit: gamev1.Suit(card.Suit() + 1)}
	}
	return deck
}()

// Card returns a card's message, which is shared and must not be changed.
func Card(card engine.Card) *gamev1.Card { return deck[card] }

// Cards lists a set of cards by suit and then rank.
func Cards(cards engine.Cards) []*gamev1.Card {
	if cards == 0 {
		return nil
	}
	list := make([]*gamev1.Card, 0, cards.Len())
	for card := range cards.All() {
		list = append(list, deck[card])
	}
	return list
}

// EngineCard reads a card, or refuses it with BAD_CARD.
func EngineCard(card *gamev1.Card) (engine.Card, error) {
	rank, suit := card.GetRank(), card.GetSuit()
	if rank < gamev1.Rank_RANK_TWO || rank > gamev1.Rank_RANK_ACE || suit < gamev1.Suit_SUIT_CLUBS || suit > gamev1.Suit_SUIT_HEARTS {
		return 0, refusal.BadCard.New("That is not a card; give it a rank from RANK_TWO to RANK_ACE, and a suit.")
	}
	return engine.NewCard(engine.Rank(rank), engine.Suit(suit-1)), nil
}

// EngineCards reads a set of cards, or refuses it with BAD_CARD.
func EngineCards(list []*gamev1.Card) (engine.Cards, error) {
	var cards engine.Cards
	for _, message := range list {
		card, err := EngineCard(message)
		if err != nil {
			return 0, err
		}
		if cards.Has(card) {
			return 0, refusal.BadCard.New("The card %s is there twice; name each card once.", card)
		}
		cards |= engine.CardsOf(card)
	}
	return cards, nil
}

// Seat returns a seat's name in the API.
func Seat(seat engine.Seat) gamev1.Seat { return gamev1.Seat(seat + 1) }

// EngineSeat reads a seat, and reports whether it is one of the four.
func EngineSeat(seat gamev1.Seat) (engine.Seat, bool) {
	return engine.Seat(seat - 1), seat >= gamev1.Seat_SEAT_NORTH && seat <= gamev1.Seat_SEAT_WEST
}

// Direction returns a pass direction's name in the API.
func Direction(direction engine.Direction) gamev1.PassDirection {
	return gamev1.PassDirection(direction + 1)
}

// EngineRules reads house rules. It leaves checking them to Validate.
func EngineRules(rules *gamev1.Rules) engine.Rules {
	return engine.Rules{
		TargetScore:        int(rules.GetTargetScore()),
		QueenBreaksHearts:  rules.GetQueenBreaksHearts(),
		PointsOnFirstTrick: rules.GetPointsOnFirstTrick(),
		JackOfDiamonds:     rules.GetJackOfDiamonds(),
		MoonSubtracts:      rules.GetMoonSubtracts(),
		NoPassing:          rules.GetNoPassing(),
		HandCount:          int(rules.GetHandCount()),
	}
}

// Time returns the message for a stored time.
func Time(unixMilli int64) *timestamppb.Timestamp { return timestamppb.New(time.UnixMilli(unixMilli)) }
