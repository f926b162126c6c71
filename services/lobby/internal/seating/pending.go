package seating

import (
	"cmp"
	"slices"
	"time"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
)

// Lapse drops the invitations, holds and requests for a seat whose time is up.
func (t *Table) Lapse(now time.Time) {
	past := func(unixMilli int64) bool { return unixMilli <= now.UnixMilli() }
	if t.State == Waiting { // afterwards an invitation only earns its invitee a clearer refusal
		t.Invitations = slices.DeleteFunc(t.Invitations, func(i *storedv1.TableInvitation) bool { return past(i.ExpireTime) })
	}
	t.SeatRequests = slices.DeleteFunc(t.SeatRequests, func(r *storedv1.LatecomerRequest) bool { return past(r.ExpireTime) })
	t.SeatHolds = slices.DeleteFunc(t.SeatHolds, func(h *storedv1.SeatHold) bool { return past(h.ExpireTime) })
	for _, h := range t.SeatHolds {
		if past(h.LapseTime) {
			h.LapseTime = 0
		}
	}
}

// UntilLapse returns how long it is until Lapse will have something to do, or limit if that is sooner.
func (t *Table) UntilLapse(now time.Time, limit time.Duration) time.Duration {
	next := now.Add(limit).UnixMilli()
	for _, invitation := range t.OpenInvitations() {
		next = min(next, invitation.ExpireTime)
	}
	for _, request := range t.SeatRequests {
		next = min(next, request.ExpireTime)
	}
	for _, h := range t.SeatHolds {
		next = min(next, cmp.Or(h.LapseTime, h.ExpireTime))
	}
	return max(0, time.UnixMilli(next).Sub(now))
}

// Awaited lists those whom the table expects only while they have no other seat: the players of a rematch
// who have not answered, and the latecomers who have had no answer.
func (t *Table) Awaited() (userIDs []string) {
	for _, invitation := range t.OpenInvitations() {
		if t.KeepsSeatFor(invitation.UserId) {
			userIDs = append(userIDs, invitation.UserId)
		}
	}
	for _, request := range t.SeatRequests {
		if !request.Refused {
			userIDs = append(userIDs, request.Person.GetUserId())
		}
	}
	return userIDs
}

// StopAwaiting gives up on those who have sat down elsewhere. A rematch shows that they have declined, though
// they may yet change their minds, and a request for a seat is withdrawn.
func (t *Table) StopAwaiting(seatedElsewhere func(userID string) bool, now time.Time) {
	for _, id := range t.Awaited() {
		if seatedElsewhere(id) {
			t.declineHold(id, now)
			t.withdrawRequest(id)
		}
	}
}
