package seating

import (
	"slices"
	"time"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// CheckRematch refuses a user who may not ask for a rematch of the game with an id: this table's, or one
// whose cancelled start led here.
func (t *Table) CheckRematch(askedID, userID string) error {
	switch {
	case t.Arranged != nil:
		return refusal.BadRequest.New("A tournament's game and the daily deal have no rematch; open a table instead.")
	case t.Returning(userID) && (t.StartCancelled || t.Id != askedID && t.Live()):
		return nil
	case !t.HasPlayer(userID):
		return errNotSeated
	case t.State != Finished:
		return refusal.GameNotOver.New("This table's game is not over; ask for a rematch when it is.")
	}
	return nil
}

// OfferRematch makes the empty table next this one's rematch: it gets the same bots, and invites the players
// but those whom the asker blocks. After a cancelled start it also takes over this table's link.
func (t *Table) OfferRematch(next *Table, asker *lobbyv1.Person, askerBlocks []string, now time.Time) {
	t.RematchId = next.Id
	if t.StartCancelled {
		t.passLinkTo(next)
	}
	for _, player := range t.Players {
		id := player.UserId
		// Whoever spoilt the start of a game among friends is still wanted.
		wanted := t.HasPlayer(id) || t.StartCancelled && t.Settings.GetPrivate()
		switch {
		case id == "":
			next.Players = append(next.Players, player)
		case wanted && !t.Bars(id) && !slices.Contains(askerBlocks, id) && !deleted(player):
			// The asker's own invitation goes as they sit down.
			next.addHold(personOf(player), player.Seat, now, holdLife)
			next.Invitations = append(next.Invitations, &storedv1.TableInvitation{
				UserId: id, Sender: asker, RematchOf: t.Id, ExpireTime: now.Add(holdLife).UnixMilli(),
			})
		}
	}
}

// JoinRematch seats a player of the previous game, in the seat that they had there if it is free.
func (t *Table) JoinRematch(person *lobbyv1.Person, seat gamev1.Seat, now time.Time) error {
	if t.Keeps(person.UserId) {
		return t.Join(person, seat, now)
	}
	if t.playerAt(seat) != nil {
		seat = NoSeat
	}
	return t.seatPerson(person, seat, now)
}

// KeepsSeatFor reports whether a user is invited to this table as a rematch, and has not gone elsewhere.
func (t *Table) KeepsSeatFor(userID string) bool {
	return t.Invitation(userID).GetRematchOf() != "" && !t.hold(userID).GetDeclined()
}
