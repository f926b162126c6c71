package seating

import (
	"slices"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

const (
	// InvitationLife is how long an invitation can be accepted.
	InvitationLife = 10 * time.Minute
	// MaxInvitations bounds both those from one table and those to one user.
	MaxInvitations = 20
)

// Invite offers an invitee a seat and holds it, given the sender's friends and blocks. It replaces any earlier
// invitation but a rematch's, since the invitee may not be shown the earlier one: it may have lapsed, been
// crowded out by newer ones, or come from somebody whom they block.
func (t *Table) Invite(sender, invitee *lobbyv1.Person, relations *clusterv1.GetRelationsResponse, now time.Time) error {
	t.Lapse(now)
	inviteeID := invitee.UserId
	switch {
	case !t.Live() || !t.KnownTo(sender.UserId):
		return ErrNoSuchTable
	case !t.Keeps(sender.UserId):
		return errNotSeated
	case t.Keeps(inviteeID):
		return nil
	case t.State != Waiting:
		return errStarted
	case invitee.Guest:
		return refusal.NotForGuests.New("A guest cannot be invited; send them the table's link instead.")
	case t.keepsOut(invitee):
		return refusal.NoPrograms.New("That user is a program; open a table with allow_programs to invite it.")
	case slices.Contains(relations.GetBlockedIds(), inviteeID):
		return refusal.CannotInvite.New("You block this user; unblock them first.")
	case t.KeepsSeatFor(inviteeID):
		return nil
	case t.Bars(inviteeID) && sender.UserId != t.HostId:
		return refusal.NotHost.New("The host removed this player, and only the host can invite them back.")
	case t.unansweredBesides(inviteeID) >= MaxInvitations:
		return refusal.CannotInvite.New("This table has %d open invitations; wait for some answers.", MaxInvitations)
	}
	t.BarredIds = slices.DeleteFunc(t.BarredIds, func(id string) bool { return id == inviteeID })
	t.addHold(invitee, t.seatFor(inviteeID), now, InvitationLife)
	// A block changes nothing above, which is all that the sender can see, so nobody learns that they are blocked.
	if !slices.Contains(relations.GetBlockerIds(), inviteeID) {
		t.uninvite(inviteeID)
		t.Invitations = append(t.Invitations, &storedv1.TableInvitation{
			UserId: inviteeID, Sender: sender, ExpireTime: now.Add(InvitationLife).UnixMilli(),
			Challenge: !slices.Contains(relations.GetFriendIds(), inviteeID),
		})
	}
	return nil
}

// unansweredBesides counts the other people who were invited and have not answered.
func (t *Table) unansweredBesides(userID string) int {
	unanswered := map[string]bool{}
	for _, invitation := range t.Invitations {
		unanswered[invitation.UserId] = true
	}
	for _, h := range t.SeatHolds {
		if id := h.Person.GetUserId(); h.Declined {
			delete(unanswered, id)
		} else {
			unanswered[id] = true
		}
	}
	delete(unanswered, userID)
	return len(unanswered)
}

// Decline drops a user's invitation, frees the seat that was held for them, and tells the players.
func (t *Table) Decline(userID string, now time.Time) {
	if t.Invitation(userID) != nil {
		t.uninvite(userID)
		t.declineHold(userID, now)
	}
}

func (t *Table) uninvite(userID string) {
	t.Invitations = slices.DeleteFunc(t.Invitations, func(i *storedv1.TableInvitation) bool { return i.UserId == userID })
}

// Invitation returns a user's invitation, or nil. It is kept after the start.
func (t *Table) Invitation(userID string) *storedv1.TableInvitation {
	for _, invitation := range t.Invitations {
		if invitation.UserId == userID {
			return invitation
		}
	}
	return nil
}

// OpenInvitations lists the table's invitations while it waits, and none afterwards.
func (t *Table) OpenInvitations() []*storedv1.TableInvitation {
	if t.State != Waiting {
		return nil
	}
	return t.Invitations
}

// InvitationView returns a user's invitation as they see it, or nil if they have none that they can accept.
func (t *Table) InvitationView(userID string, now time.Time) *lobbyv1.Invitation {
	i := t.Invitation(userID)
	if t.State != Waiting || i.GetExpireTime() <= now.UnixMilli() {
		return nil
	}
	return &lobbyv1.Invitation{
		Table: t.View(userID), Sender: i.Sender, Challenge: i.Challenge, RematchOfTableId: i.RematchOf, ExpireTime: convert.Time(i.ExpireTime),
	}
}
