package game

import (
	"slices"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

// maxSeatChanges bounds how often a game's seats are promised and given back.
const maxSeatChanges = 16

// GiveSeat decides whether a latecomer may have a seat from the next deal.
func (g *Game) GiveSeat(latecomer *gamev1.Player) (*storedv1.LogEntry, error) {
	at, ok := convert.EngineSeat(latecomer.GetSeat())
	id := latecomer.GetUserId()
	switch {
	case !ok || id == "" || latecomer.GetBotLevel() != 0:
		return nil, refusal.BadRequest.New("Name a person and a seat.")
	case g.Ended():
		return nil, engine.ErrGameOver
	case g.SeatOf(id) == at || g.seatPromisedTo(id) == at:
		return nil, nil
	case g.Setup.GetStrict():
		return nil, refusal.CannotGiveSeat.New("This game is compared with other people's, so it keeps its players.")
	case g.Setup.GetStakes() != clusterv1.Stakes_STAKES_UNRATED || g.Setup.GetUntimed():
		return nil, refusal.CannotGiveSeat.New("A game that moves a rating, or has no clock, keeps its players; wait for the next one.")
	case g.seats[at].next != nil || g.seats[at].userID != "" && g.seats[at].status != forfeited:
		return nil, refusal.CannotGiveSeat.New("Somebody has that seat; choose a bot's, or that of somebody who has left.")
	case slices.Contains(g.goneIDs, id) || g.count(func(p *seat) bool { return p.userID == id || p.next.GetUserId() == id }) > 0:
		return nil, refusal.CannotGiveSeat.New("This player has had a seat in this game already; wait for the next one.")
	case g.seatChanges >= maxSeatChanges:
		return nil, refusal.CannotGiveSeat.New("This game's seats have changed hands too often; wait for the next one.")
	}
	return &storedv1.LogEntry{Act: storedv1.Act_ACT_PROMISE_SEAT, Seat: uint32(at), Player: latecomer}, nil
}

// seatPromisedTo returns the seat that a user is to take at the next deal, or Spectator.
func (g *Game) seatPromisedTo(userID string) engine.Seat {
	for _, at := range allSeats {
		if next := g.seats[at].next; next != nil && next.GetUserId() == userID {
			return at
		}
	}
	return Spectator
}

// promiseSeat keeps a seat for a latecomer, or for nobody if they have left.
func (s *Step) promiseSeat(at engine.Seat, latecomer *gamev1.Player) {
	s.noteGone(s.seats[at].next)
	s.seats[at].next = latecomer
	s.seatChanges++
	s.emit(event{public: &tablev1.Event{Kind: &tablev1.Event_SeatPromised{
		SeatPromised: &tablev1.SeatPromised{Seat: convert.Seat(at), NextPlayer: latecomer},
	}}})
}

// seatLatecomers keeps the promises, just before a deal. So nobody takes over a hand that another has begun.
func (s *Step) seatLatecomers() {
	for _, at := range allSeats {
		was := s.seats[at]
		if was.next == nil {
			continue
		}
		s.noteGone(was.player)
		s.seats[at] = seat{player: was.next, userID: was.next.GetUserId(), ready: true, cut: was.cut}
		s.emit(event{public: &tablev1.Event{Kind: &tablev1.Event_Substitution{
			Substitution: &gamev1.Substitution{Player: was.next, Replaced: was.player, HandNumber: int32(s.play.HandNumber())},
		}}})
		s.setStatus(at, present)
	}
}

func (s *Step) noteGone(player *gamev1.Player) {
	if id := player.GetUserId(); id != "" {
		s.goneIDs = append(slices.Clip(s.goneIDs), id)
	}
}

// Seats reports whether the step gave a user their seat.
func (s *Step) Seats(userID string) bool {
	return slices.ContainsFunc(s.events, func(e event) bool {
		return e.public.GetSubstitution() != nil && e.public.GetSubstitution().GetPlayer().GetUserId() == userID
	})
}
