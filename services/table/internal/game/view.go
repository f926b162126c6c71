package game

import (
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/corazones-online/corazones/internal/platform/convert"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

// seenBy is all that a viewer sees of an event.
func (e event) seenBy(viewer engine.Seat) *tablev1.Event {
	if viewer == Spectator || e.private[viewer] == 0 {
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

// Update is a step as a viewer sees it.
func (s *Step) Update(viewer engine.Seat) *tablev1.WatchTableResponse {
	update := &tablev1.Update{Events: make([]*tablev1.Event, len(s.events)), Clock: s.clock()}
	for i, e := range s.events {
		update.Events[i] = e.seenBy(viewer)
	}
	return &tablev1.WatchTableResponse{Cursor: s.Head.String(), Content: &tablev1.WatchTableResponse_Update{Update: update}}
}

// Hides reports whether a viewer sees more of a step than a spectator does.
func (s *Step) Hides(viewer engine.Seat) bool {
	for _, e := range s.events {
		if viewer != Spectator && e.private[viewer] != 0 {
			return true
		}
	}
	return false
}

// View is what the engine lets a seat see.
func (g *Game) View(at engine.Seat) engine.View { return g.play.View(at) }

// Snapshot is all that a viewer sees of the state. Its cards come from the engine's view of that seat.
func (g *Game) Snapshot(viewer engine.Seat, now time.Time) *tablev1.Snapshot {
	commitment := g.seed.Commitment()
	s := &tablev1.Snapshot{
		Players: g.Players(), Rules: g.Setup.GetRules(), TurnTime: g.Setup.GetTurnTime(), Rated: g.rated(),
		Commitment: commitment[:], ServerTime: timestamppb.New(now),
		Phase: g.phase(), Clock: g.clock(), ScoreSheet: g.sheet, Result: g.Result,
		Practice: g.practice(), Hinted: g.hinted, Untimed: g.Setup.GetUntimed(), Pausable: g.pausable(), Paused: g.pause != nil,
		Occasion: g.Setup.GetOccasion(), Sealed: g.sealed(), NoHints: g.Setup.GetStrict(),
	}
	if viewer != Spectator {
		s.Seat = convert.Seat(viewer)
	}
	for at, p := range g.seats {
		state := &tablev1.SeatState{
			Seat: convert.Seat(engine.Seat(at)), Status: p.status, Ready: p.ready, Cut: p.cut,
			Moves: int32(p.moves), BotMoves: int32(p.botMoves), NextPlayer: p.next,
		}
		if g.pausable() && (p.userID != "" || p.next != nil) {
			state.PauseLeft = durationpb.New(p.pauseLeft())
		}
		s.Seats = append(s.Seats, state)
	}
	if !g.dealt {
		return s
	}
	view := g.play.View(viewer)
	s.HandNumber, s.PassDirection, s.HeartsBroken = int32(view.HandNumber), convert.Direction(view.Direction), view.HeartsBroken
	s.Hand, s.Passed, s.Received = convert.Cards(view.Held), convert.Cards(view.Passed), convert.Cards(view.Received)
	s.Plays, s.Trick = g.plays(view.Plays()), g.plays(view.Trick())
	if plays, taker, points := view.LastTrick(); plays != nil {
		s.LastTrick = &tablev1.Trick{Plays: g.plays(plays), Taker: convert.Seat(taker), Points: int32(points)}
	}
	for at, state := range s.Seats {
		state.HasPassed, state.Points, state.Total = view.HasPassed[at], int32(view.Points[at]), int32(view.Totals[at])
		state.CardCount = int32(g.play.View(engine.Seat(at)).Held.Len())
	}
	return s
}

func (g *Game) plays(plays []engine.Play) (messages []*gamev1.Play) {
	for _, play := range plays {
		messages = append(messages, &gamev1.Play{Seat: convert.Seat(play.Seat), Card: convert.Card(play.Card), ByBot: g.botPlayed.Has(play.Card)})
	}
	return messages
}

func (g *Game) phase() tablev1.Phase {
	switch {
	case g.Ended():
		return tablev1.Phase_PHASE_ENDED
	case !g.dealt:
		return tablev1.Phase_PHASE_READYING
	case g.play.Phase() == engine.Passing:
		return tablev1.Phase_PHASE_PASSING
	}
	return tablev1.Phase_PHASE_PLAYING
}

func (g *Game) clock() *tablev1.Clock {
	clock := &tablev1.Clock{Deadline: timestamp(g.deadline), AbandonTime: timestamp(g.abandonTime()), Pause: g.pause.message()}
	for _, at := range allSeats {
		if g.awaits(at) {
			clock.Seats = append(clock.Seats, convert.Seat(at))
		}
	}
	return clock
}

func timestamp(t time.Time) *timestamppb.Timestamp {
	if t.IsZero() {
		return nil
	}
	return timestamppb.New(t)
}
