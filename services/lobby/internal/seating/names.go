package seating

import (
	"slices"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// deleted reports whether a player's account has been deleted, which leaves them without a name.
func deleted(player *gamev1.Player) bool { return player.GetUserId() != "" && player.GetName() == "" }

// Named lists the users whose names the table has. Rename and Forget must cover the same places.
func (t *Table) Named() []string {
	userIDs := t.Members()
	for _, invitation := range t.Invitations {
		userIDs = append(userIDs, invitation.Sender.GetUserId())
	}
	for _, h := range t.SeatHolds {
		userIDs = append(userIDs, h.Person.GetUserId())
	}
	for _, request := range t.SeatRequests {
		userIDs = append(userIDs, request.Person.GetUserId())
	}
	slices.Sort(userIDs)
	return slices.Compact(userIDs)
}

// Rename gives a user another name and kind wherever the table has them, unless their account has been deleted.
func (t *Table) Rename(person *lobbyv1.Person) {
	for _, player := range slices.Concat(t.Players, t.Promised) {
		if player.UserId == person.UserId && !deleted(player) {
			player.Name, player.Guest, player.Program = person.Name, person.Guest, person.Program
		}
	}
	for _, invitation := range t.Invitations {
		if invitation.Sender.GetUserId() == person.UserId {
			invitation.Sender = person
		}
	}
	if h := t.hold(person.UserId); h != nil {
		h.Person = person
	}
	if request := t.request(person.UserId); request != nil {
		request.Person = person
	}
}

// Forget takes a deleted account out of the table. A seat that it has had in the game keeps its id, and no name.
func (t *Table) Forget(userID string) {
	for _, player := range slices.Concat(t.Players, t.Promised) {
		if player.UserId == userID {
			player.Name = ""
		}
	}
	t.DropOffers(userID)
}

// DropOffers drops the invitations to and from a user, and their request for a seat.
func (t *Table) DropOffers(userID string) {
	t.Invitations = slices.DeleteFunc(t.Invitations, func(i *storedv1.TableInvitation) bool {
		return i.UserId == userID || i.Sender.GetUserId() == userID
	})
	t.dropHold(userID)
	t.dropRequest(userID)
}
