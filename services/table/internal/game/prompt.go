package game

import (
	"time"

	"github.com/corazones-online/corazones/internal/platform/convert"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

// Prompt is a viewer's open decision. The zero value is none.
type Prompt struct {
	turn     Position
	action   tablev1.Action
	choices  engine.Cards
	deadline time.Time
}

// Prompt returns what a viewer is asked to do.
func (g *Game) Prompt(viewer engine.Seat) Prompt {
	switch {
	case viewer == Spectator || g.Ended():
		return Prompt{}
	case g.seats[viewer].status == away:
		return Prompt{turn: g.seats[viewer].awayAt, action: tablev1.Action_ACTION_READY}
	case !g.awaits(viewer) || g.pause != nil:
		return Prompt{}
	case !g.dealt:
		return Prompt{g.Turn, tablev1.Action_ACTION_READY, 0, g.deadline}
	case g.play.Phase() == engine.Passing:
		return Prompt{g.Turn, tablev1.Action_ACTION_PASS, g.play.Choices(viewer), g.deadline}
	}
	return Prompt{g.Turn, tablev1.Action_ACTION_PLAY, g.play.Choices(viewer), g.deadline}
}

// Message returns the prompt as the API has it, or nil for none.
func (p Prompt) Message() *tablev1.Prompt {
	if p == (Prompt{}) {
		return nil
	}
	return &tablev1.Prompt{Turn: p.turn.String(), Action: p.action, Choices: convert.Cards(p.choices), Deadline: timestamp(p.deadline)}
}
