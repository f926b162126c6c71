package verify

import (
	"errors"
	"fmt"

	"github.com/corazones-online/corazones/internal/platform/convert"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

// replay makes a hand's moves in a game that has just dealt it. The hand may stop anywhere.
func replay(game *engine.Game, hand *gamev1.HandRecord) error {
	if int(hand.GetHandNumber()) != game.HandNumber() {
		return fmt.Errorf("the record calls it hand %d", hand.GetHandNumber())
	}
	if want := convert.Direction(game.Direction()); hand.GetPassDirection() != want {
		return fmt.Errorf("the rules make it %v, but the record says %v", want, hand.GetPassDirection())
	}
	for _, pass := range hand.GetPasses() {
		if err := replayPass(game, pass); err != nil {
			return err
		}
	}
	for i, play := range hand.GetPlays() {
		if err := replayPlay(game, play); err != nil {
			return fmt.Errorf("trick %d: %w", i/4+1, err)
		}
	}
	return checkScores(game, hand)
}

func replayPass(game *engine.Game, pass *gamev1.Pass) error {
	seat, ok := convert.EngineSeat(pass.GetSeat())
	if !ok {
		return errors.New("a pass has no seat")
	}
	cards, err := convert.EngineCards(pass.GetCards())
	switch dealt := game.Choices(seat); {
	case game.Direction() == engine.Hold:
		return fmt.Errorf("%v passes in a hand without passing", seat)
	case game.Phase() != engine.Passing || dealt == 0:
		return fmt.Errorf("%v passes twice", seat)
	case err != nil || cards.Len() != 3:
		return fmt.Errorf("%v's pass is not three different cards", seat)
	case cards&^dealt != 0:
		return fmt.Errorf("%v passes %v, but the seed and the cuts deal %v %v", seat, cards&^dealt, seat, dealt)
	}
	return game.Pass(seat, cards)
}

func replayPlay(game *engine.Game, play *gamev1.Play) error {
	seat, ok := convert.EngineSeat(play.GetSeat())
	card, err := convert.EngineCard(play.GetCard())
	switch {
	case !ok || err != nil:
		return errors.New("a play lacks a seat or a card")
	case game.Phase() == engine.Passing:
		return fmt.Errorf("%v plays %v before everyone has passed", seat, card)
	case game.Phase() != engine.Playing:
		return fmt.Errorf("%v plays %v after the last trick", seat, card)
	}
	switch err := game.Play(seat, card); {
	case errors.Is(err, engine.ErrNotYourTurn):
		return fmt.Errorf("%v plays %v out of turn", seat, card)
	case errors.Is(err, engine.ErrCardNotHeld):
		return fmt.Errorf("%v plays %v without holding it, and could only play %v", seat, card, game.Choices(seat))
	case err != nil:
		return fmt.Errorf("%v plays %v against the rule that %w", seat, card, err)
	}
	return nil
}

func checkScores(game *engine.Game, hand *gamev1.HandRecord) error {
	if game.Phase() == engine.Passing || game.Phase() == engine.Playing {
		if len(hand.GetScores()) > 0 || hand.GetMoonShooter() != gamev1.Seat_SEAT_UNSPECIFIED {
			return fmt.Errorf("it is scored after %d of its 52 cards", len(hand.GetPlays()))
		}
		return nil
	}
	if !northToWest(hand.GetScores()) {
		return errors.New("its scores do not run from north to west")
	}
	points, shooter, moon := game.Score()
	for seat := range engine.Seat(4) {
		switch score := hand.GetScores()[seat]; {
		case int(score.GetPoints()) != points[seat]:
			return fmt.Errorf("%v scores %d in the record, but %d by the cards", seat, score.GetPoints(), points[seat])
		case int(score.GetTotal()) != game.Totals()[seat]:
			return fmt.Errorf("%v's total is %d in the record, but the hands add up to %d", seat, score.GetTotal(), game.Totals()[seat])
		}
	}
	switch named := hand.GetMoonShooter(); {
	case moon && named != convert.Seat(shooter):
		return fmt.Errorf("%v shot the moon, and the record does not say so", shooter)
	case !moon && named != gamev1.Seat_SEAT_UNSPECIFIED:
		return errors.New("the record has a moon that nobody shot")
	}
	return nil
}
