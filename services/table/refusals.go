package table

import (
	"errors"
	"strings"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/pkg/engine"
)

var (
	errNotSeated  = refusal.NotSeated.New("You have no seat at this table; you can only watch it.")
	errNotStarted = refusal.NotYourTurn.New("The game starts when all four seats are filled; watch the table and wait for a prompt.")
)

// rules gives each of the engine's errors its reason.
var rules = map[error]refusal.Reason{
	engine.ErrNotYourTurn:          refusal.NotYourTurn,
	engine.ErrCardNotHeld:          refusal.CardNotHeld,
	engine.ErrMustLeadTwoOfClubs:   refusal.MustLeadTwoOfClubs,
	engine.ErrMustFollowSuit:       refusal.MustFollowSuit,
	engine.ErrNoPointsOnFirstTrick: refusal.NoPointsOnFirstTrick,
	engine.ErrHeartsNotBroken:      refusal.HeartsNotBroken,
	engine.ErrMustPassThree:        refusal.BadCard,
	engine.ErrGameOver:             refusal.GameOver,
}

// explain turns a broken rule into its refusal, and leaves any other error alone.
func explain(err error) error {
	if err == nil {
		return nil
	}
	for rule, reason := range rules {
		if text := rule.Error(); errors.Is(err, rule) {
			return reason.New("%s%s.", strings.ToUpper(text[:1]), text[1:])
		}
	}
	return err
}
