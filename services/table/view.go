package table

import (
	"crypto/subtle"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/ids"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

// spectator is the seat of a viewer who has none. The engine shows it no cards.
const spectator = engine.Seat(len(allSeats))

// seatOf returns a user's seat. Whoever has left is a spectator like any other.
func (g *game) seatOf(userID string) engine.Seat {
	for _, at := range allSeats {
		if p := &g.seats[at]; p.userID != "" && p.userID == userID && p.status != forfeited {
			return at
		}
	}
	return spectator
}

// visibleTo reports whether a user, who gave this code, may know of the game.
func (g *game) visibleTo(userID, code string) bool {
	return g.setup.GetCode() == "" || g.seatOf(userID) != spectator ||
		subtle.ConstantTimeCompare([]byte(ids.TidyCode(code)), []byte(g.setup.GetCode())) == 1
}

// seenBy is all that a viewer sees of an event.
func (e event) seenBy(viewer engine.Seat) *tablev1.Event {
	if viewer == spectator || e.private[viewer] == 0 {
		return e.public
	}
	seen, cards := proto.CloneOf(e.public), convert.Cards(e.private[viewer])
	switch kind := seen.GetKind().(type) {
	case *tablev1.Event_HandDealt:
		kind.HandDealt.Cards = cards
	case *tablev1.Event_CardsPassed:
		kind.CardsPassed.Cards = cards
	case *tablev1.Event_CardsReceived:
		kind.CardsReceived.Cards = cards
	}
	return seen
}

// update is a step as a viewer sees it.
func (s *step) update(viewer engine.Seat) *tablev1.WatchTableResponse {
	update := &tablev1.Update{Events: make([]*tablev1.Event, len(s.events)), Clock: s.clock()}
	for i, e := range s.events {
		update.Events[i] = e.seenBy(viewer)
	}
	return &tablev1.WatchTableResponse{Cursor: s.head.String(), Content: &tablev1.WatchTableResponse_Update{Update: update}}
}

// hides reports whether a viewer sees more of a step than a spectator does.
func (s *step) hides(viewer engine.Seat) bool {
	for _, e := range s.events {
		if viewer != spectator && e.private[viewer] != 0 {
			return true
		}
	}
	return false
}

// snapshot is all that a viewer sees of the state. Its cards come from the engine's view of that seat.
func (g *game) snapshot(viewer engine.Seat, now time.Time) *tablev1.Snapshot {
	commitment := g.seed.Commitment()
	s := &tablev1.Snapshot{
		Players: g.setup.GetPlayers(), Rules: g.setup.GetRules(), TurnTime: g.setup.GetTurnTime(), Rated: g.rated(),
		Commitment: commitment[:], ServerTime: timestamppb.New(now),
		Phase: g.phase(), Clock: g.clock(), ScoreSheet: g.sheet, Result: g.result,
	}
	if viewer != spectator {
		s.Seat = convert.Seat(viewer)
	}
	for at, p := range g.seats {
		s.Seats = append(s.Seats, &tablev1.SeatState{Seat: convert.Seat(engine.Seat(at)), Status: p.status, Ready: p.ready, Cut: p.cut})
	}
	if !g.dealt {
		return s
	}
	view := g.play.View(viewer)
	s.HandNumber, s.PassDirection, s.HeartsBroken = int32(view.HandNumber), convert.Direction(view.Direction), view.HeartsBroken
	s.Hand, s.Passed, s.Received = convert.Cards(view.Held), convert.Cards(view.Passed), convert.Cards(view.Received)
	s.Trick = g.plays(view.Trick())
	if plays, taker, points := view.LastTrick(); plays != nil {
		s.LastTrick = &tablev1.Trick{Plays: g.plays(plays), Taker: convert.Seat(taker), Points: int32(points)}
	}
	for at, state := range s.Seats {
		state.HasPassed, state.Points, state.Total = view.HasPassed[at], int32(view.Points[at]), int32(view.Totals[at])
		state.CardCount = int32(g.play.View(engine.Seat(at)).Held.Len())
	}
	return s
}

func (g *game) plays(plays []engine.Play) (messages []*gamev1.Play) {
	for _, play := range plays {
		messages = append(messages, &gamev1.Play{Seat: convert.Seat(play.Seat), Card: convert.Card(play.Card), ByBot: g.botPlayed.Has(play.Card)})
	}
	return messages
}

func (g *game) phase() tablev1.Phase {
	switch {
	case g.ended():
		return tablev1.Phase_PHASE_ENDED
	case !g.dealt:
		return tablev1.Phase_PHASE_READYING
	case g.play.Phase() == engine.Passing:
		return tablev1.Phase_PHASE_PASSING
	}
	return tablev1.Phase_PHASE_PLAYING
}

func (g *game) clock() *tablev1.Clock {
	clock := &tablev1.Clock{Deadline: timestamp(g.deadline)}
	if g.waiting() {
		clock.AbandonTime = timestamp(g.waitingSince.Add(abandonAfter))
	}
	for _, at := range allSeats {
		if g.awaits(at) {
			clock.Seats = append(clock.Seats, convert.Seat(at))
		}
	}
	return clock
}

// prompt is a viewer's open decision. The zero value is none.
type prompt struct {
	turn     position
	action   tablev1.Action
	choices  engine.Cards
	deadline time.Time
}

func (g *game) prompt(viewer engine.Seat) prompt {
	switch {
	case viewer == spectator || g.ended():
		return prompt{}
	case g.seats[viewer].status == away:
		return prompt{turn: g.seats[viewer].awayAt, action: tablev1.Action_ACTION_READY}
	case !g.awaits(viewer):
		return prompt{}
	case !g.dealt:
		return prompt{g.opened, tablev1.Action_ACTION_READY, 0, g.deadline}
	case g.play.Phase() == engine.Passing:
		return prompt{g.opened, tablev1.Action_ACTION_PASS, g.play.Choices(viewer), g.deadline}
	}
	return prompt{g.opened, tablev1.Action_ACTION_PLAY, g.play.Choices(viewer), g.deadline}
}

func (p prompt) message() *tablev1.Prompt {
	if p == (prompt{}) {
		return nil
	}
	return &tablev1.Prompt{Turn: p.turn.String(), Action: p.action, Choices: convert.Cards(p.choices), Deadline: timestamp(p.deadline)}
}

func timestamp(t time.Time) *timestamppb.Timestamp {
	if t.IsZero() {
		return nil
	}
	return timestamppb.New(t)
}
