package refusal

import (
	"errors"
	"strings"

	"github.com/corazones-online/corazones/pkg/engine"
)

// rules gives each of the engine's errors its reason.
var rules = map[error]Reason{
	engine.ErrNotYourTurn:          NotYourTurn,
	engine.ErrCardNotHeld:          CardNotHeld,
	engine.ErrMustLeadTwoOfClubs:   MustLeadTwoOfClubs,
	engine.ErrMustFollowSuit:       MustFollowSuit,
	engine.ErrNoPointsOnFirstTrick: NoPointsOnFirstTrick,
	engine.ErrHeartsNotBroken:      HeartsNotBroken,
	engine.ErrMustPassThree:        BadCard,
	engine.ErrGameOver:             GameOver,
}

// Explain turns a broken rule into its refusal, and leaves any other error alone.
func Explain(err error) error {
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
