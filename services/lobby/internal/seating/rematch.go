package seating

import (
	"time"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// rematchHold is how long a rematch keeps seats for the players who have not answered.
const rematchHold = 2 * time.Minute

// CheckRematch refuses a user who may not ask for a rematch of the table's game.
func (t *Table) CheckRematch(userID string) error {
	switch {
	case !t.HasPlayer(userID):
		return errNotSeated
	case t.State != Finished:
		return refusal.GameNotOver.New("This table's game is not over; ask for a rematch when it is.")
	}
	return nil
}

// OfferRematch makes the empty table next this one's rematch: it gets the same bots, and invites the players.
func (t *Table) OfferRematch(next *Table, asker *lobbyv1.Person, now time.Time) {
	t.RematchId = next.Id
	for _, player := range t.Players {
		if player.UserId == "" {
			next.Players = append(next.Players, player)
		} else if t.HasPlayer(player.UserId) {
			// The asker's own invitation goes as they sit down.
			next.Invitations = append(next.Invitations, &storedv1.TableInvitation{
				UserId: player.UserId, Sender: asker, RematchOf: t.Id, ExpireTime: now.Add(rematchHold).UnixMilli(),
			})
		}
	}
}

// JoinRematch seats a player of the previous game, in the seat that they had there if it is free.
func (t *Table) JoinRematch(person *lobbyv1.Person, seat gamev1.Seat, now time.Time) error {
	if t.Holds(person.UserId) {
		return nil
	}
	if t.playerAt(seat) != nil {
		seat = NoSeat
	}
	return t.seatPerson(person, seat, now)
}

// KeepsSeatFor reports whether a user is invited to this table as a rematch.
func (t *Table) KeepsSeatFor(userID string) bool { return t.Invitation(userID).GetRematchOf() != "" }

// spareSeats counts the free seats that are not kept for a rematch's players.
func (t *Table) spareSeats() int {
	spare := Seats - len(t.Players)
	for _, invitation := range t.Invitations {
		if invitation.RematchOf != "" {
			spare--
		}
	}
	return spare
}
