package seating

import (
	"slices"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
)

// deleted reports whether a player's account has been deleted, which leaves them without a name.
func deleted(player *gamev1.Player) bool { return player.GetUserId() != "" && player.GetName() == "" }

// Named lists the users whose names the table has. Forget must cover the same places.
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

// Forget takes a deleted account's name out of the table, with the invitations to and from it and its request
// for a seat. A seat that it has had in the game keeps its id.
func (t *Table) Forget(userID string) {
	for _, player := range slices.Concat(t.Players, t.Promised) {
		if player.UserId == userID {
			player.Name = ""
		}
	}
	t.Invitations = slices.DeleteFunc(t.Invitations, func(i *storedv1.TableInvitation) bool {
		return i.UserId == userID || i.Sender.GetUserId() == userID
	})
	t.dropHold(userID)
	t.dropRequest(userID)
}
