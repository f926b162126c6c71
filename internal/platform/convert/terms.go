package convert

import (
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
)

const (
	minTurnTime     = 5 * time.Second
	defaultTurnTime = 30 * time.Second
	maxTurnTime     = 5 * time.Minute
)

// ReadRules checks the house rules that a request asks for, and fills in the target. The answer is built afresh, so
// that a rule that this version does not know is neither stored nor shown as if in force.
func ReadRules(asked *gamev1.Rules) (*gamev1.Rules, error) {
	rules := EngineRules(asked)
	if err := rules.Validate(); err != nil {
		return nil, refusal.BadRequest.New("These rules cannot be played, since %v.", err)
	}
	return &gamev1.Rules{
		TargetScore: int32(rules.Target()), QueenBreaksHearts: rules.QueenBreaksHearts, PointsOnFirstTrick: rules.PointsOnFirstTrick,
		JackOfDiamonds: rules.JackOfDiamonds, MoonSubtracts: rules.MoonSubtracts, NoPassing: rules.NoPassing,
		HandCount: int32(rules.HandCount),
	}, nil
}

// ReadTurnTime checks the time for a decision that a request asks for, or returns the default.
func ReadTurnTime(asked *durationpb.Duration) (*durationpb.Duration, error) {
	if asked == nil {
		return durationpb.New(defaultTurnTime), nil
	}
	if turnTime := asked.AsDuration(); !asked.IsValid() || turnTime < minTurnTime || turnTime > maxTurnTime {
		return nil, refusal.BadRequest.New("Choose a turn_time from 5 seconds to 5 minutes, or leave it out for 30 seconds.")
	}
	return durationpb.New(asked.AsDuration()), nil
}
