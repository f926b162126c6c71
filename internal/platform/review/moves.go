package review

import (
	"errors"
	"fmt"

	"github.com/corazones-online/corazones/internal/platform/convert"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

// Move is a pass or a play, with all that its seat could see when it was made.
type Move struct {
	View  engine.View
	Cards engine.Cards
	ByBot bool
}

// IsDecision reports whether the seat had a choice.
func (m *Move) IsDecision() bool { return m.View.Choices.Len() > 1 }

// PlayNumber says which of the hand's plays it is, from 1. The pass is 0.
func (m *Move) PlayNumber() int {
	if m.View.Phase == engine.Passing {
		return 0
	}
	return len(m.View.Plays()) + 1
}

// Moves replays a game, and returns one seat's moves in each hand that has any.
func Moves(game *ratingv1.Game, seat engine.Seat) (hands [][]Move, err error) {
	var cuts [4][]byte
	copy(cuts[:], game.GetCuts())
	if len(game.GetSeed()) != len(engine.Seed{}) {
		return nil, errors.New("the game has no seed, so its deals are unknown")
	}
	shuffle, err := engine.NewShuffle(engine.Seed(game.GetSeed()), cuts)
	if err != nil {
		return nil, err
	}
	g := engine.NewGame(convert.EngineRules(game.GetRules()), shuffle)
	for i, hand := range game.GetHands() {
		if i > 0 {
			err = g.NextHand()
		}
		var moves []Move
		if err == nil {
			moves, err = replay(&g, hand, seat)
		}
		if err != nil {
			return nil, fmt.Errorf("hand %d: %w", i+1, err)
		}
		if len(moves) > 0 {
			hands = append(hands, moves)
		}
	}
	return hands, nil
}

func replay(g *engine.Game, hand *gamev1.HandRecord, own engine.Seat) (moves []Move, err error) {
	note := func(by gamev1.Seat, cards engine.Cards, byBot bool) engine.Seat {
		seat, _ := convert.EngineSeat(by) // the engine refuses a move that is not that seat's
		if seat == own {
			moves = append(moves, Move{View: g.View(seat), Cards: cards, ByBot: byBot})
		}
		return seat
	}
	for _, pass := range hand.GetPasses() {
		cards, err := convert.EngineCards(pass.GetCards())
		if err == nil {
			err = g.Pass(note(pass.GetSeat(), cards, pass.GetByBot()), cards)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, play := range hand.GetPlays() {
		card, err := convert.EngineCard(play.GetCard())
		if err == nil {
			err = g.Play(note(play.GetSeat(), engine.CardsOf(card), play.GetByBot()), card)
		}
		if err != nil {
			return nil, err
		}
	}
	return moves, nil
}
