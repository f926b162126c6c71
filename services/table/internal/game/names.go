package game

import (
	"google.golang.org/protobuf/proto"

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
	s.announce(&tablev1.Event{Kind: &tablev1.Event_PlayerDeleted{PlayerDeleted: &tablev1.PlayerDeleted{Seat: convert.Seat(at)}}})
}

// Rename gives a player or a latecomer another name and kind, even once the game is over. The stakes stay as they are,
// and a deleted account stays without a name.
func (g *Game) Rename(to *gamev1.Player) *storedv1.LogEntry {
	for _, at := range allSeats {
		for _, was := range []*gamev1.Player{g.seats[at].player, g.seats[at].next} {
			if was.GetUserId() == "" || was.GetUserId() != to.GetUserId() || was.GetName() == "" {
				continue
			}
			now := proto.CloneOf(was)
			if now.Name, now.Guest, now.Program = to.GetName(), to.GetGuest(), to.GetProgram(); !proto.Equal(now, was) {
				return &storedv1.LogEntry{Act: storedv1.Act_ACT_RENAME, Seat: uint32(at), Player: now}
			}
		}
	}
	return nil
}

func (s *Step) rename(at engine.Seat, player *gamev1.Player) {
	if p := &s.seats[at]; p.userID == player.GetUserId() {
		p.player = player
	} else {
		p.next = player
	}
	s.announce(&tablev1.Event{Kind: &tablev1.Event_PlayerRenamed{PlayerRenamed: &tablev1.PlayerRenamed{Player: player}}})
}

// announce tells of a change of name, unless the game is over: no event follows game_ended.
func (s *Step) announce(e *tablev1.Event) {
	if !s.Ended() {
		s.emit(event{public: e})
	}
}

// ChangesName reports whether the step only changes a name, as no other may once the game is over.
func (s *Step) ChangesName() bool {
	return s.Entry.GetAct() == storedv1.Act_ACT_FORGET || s.Entry.GetAct() == storedv1.Act_ACT_RENAME
}

// withoutName returns a person without their name, and a bot as it is.
func withoutName(player *gamev1.Player) *gamev1.Player {
	if player.GetUserId() == "" {
		return player
	}
	return &gamev1.Player{Seat: player.GetSeat(), UserId: player.GetUserId(), Guest: player.GetGuest(), Program: player.GetProgram()}
}
