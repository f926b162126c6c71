package game

import (
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/convert"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

// Forget takes a deleted account's name out of the game, even once it is over.
func (g *Game) Forget(userID string) *storedv1.LogEntry {
	for _, at := range allSeats {
		if p := &g.seats[at]; p.userID != "" && p.userID == userID && p.player.GetName() != "" {
			return &storedv1.LogEntry{Act: storedv1.Act_ACT_FORGET, Seat: uint32(at)}
		}
	}
	return nil
}

func (s *Step) forget(at engine.Seat) {
	s.seats[at].player = withoutName(s.seats[at].player)
	if !s.Ended() { // no event follows game_ended
		s.emit(event{public: &tablev1.Event{Kind: &tablev1.Event_PlayerDeleted{PlayerDeleted: &tablev1.PlayerDeleted{Seat: convert.Seat(at)}}}})
	}
}

// withoutName returns a person without their name, and a bot as it is.
func withoutName(player *gamev1.Player) *gamev1.Player {
	if player.GetUserId() == "" {
		return player
	}
	return &gamev1.Player{Seat: player.GetSeat(), UserId: player.GetUserId(), Guest: player.GetGuest(), Program: player.GetProgram()}
}
