package seating

import (
	"slices"
	"time"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/convert"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// holdLife is how long a seat is kept for somebody who has not answered, and how long a refusal is shown.
const holdLife = 2 * time.Minute

var allSeats = []gamev1.Seat{gamev1.Seat_SEAT_NORTH, gamev1.Seat_SEAT_EAST, gamev1.Seat_SEAT_SOUTH, gamev1.Seat_SEAT_WEST}

// addHold keeps a seat for an invitee whose invitation lasts for life.
func (t *Table) addHold(invitee *lobbyv1.Person, seat gamev1.Seat, now time.Time, life time.Duration) {
	t.dropHold(invitee.UserId)
	if i := slices.IndexFunc(t.SeatHolds, (*storedv1.SeatHold).GetDeclined); i >= 0 && len(t.SeatHolds) >= MaxInvitations {
		t.SeatHolds = slices.Delete(t.SeatHolds, i, i+1)
	}
	t.SeatHolds = append(t.SeatHolds, &storedv1.SeatHold{
		Person: invitee, Seat: seat, LapseTime: now.Add(holdLife).UnixMilli(), ExpireTime: now.Add(life).UnixMilli(),
	})
}

func (t *Table) dropHold(userID string) {
	t.SeatHolds = slices.DeleteFunc(t.SeatHolds, func(h *storedv1.SeatHold) bool { return h.Person.GetUserId() == userID })
}

// declineHold frees the seat that was kept for an invitee, and shows the players why.
func (t *Table) declineHold(userID string, now time.Time) {
	if h := t.hold(userID); h != nil && !h.Declined {
		end := now.Add(holdLife).UnixMilli()
		h.Declined, h.LapseTime, h.ExpireTime = true, end, end
	}
}

// hold returns a user's hold, which may have lapsed or been declined, or nil.
func (t *Table) hold(userID string) *storedv1.SeatHold {
	for _, h := range t.SeatHolds {
		if h.Person.GetUserId() == userID {
			return h
		}
	}
	return nil
}

// shownHolds lists the holds that have not lapsed. The first release leaves a hold behind when it seats its invitee.
func (t *Table) shownHolds() []*storedv1.SeatHold {
	return slices.DeleteFunc(slices.Clone(t.SeatHolds), func(h *storedv1.SeatHold) bool {
		return t.State != Waiting || h.LapseTime == 0 || t.HasPlayer(h.Person.GetUserId())
	})
}

// HeldCount counts the free seats that are kept from strangers.
func (t *Table) HeldCount() (count int) {
	for _, h := range t.shownHolds() {
		if !h.Declined {
			count++
		}
	}
	for _, invitation := range t.OpenInvitations() {
		if invitation.RematchOf != "" && t.hold(invitation.UserId) == nil { // the first release made it
			count++
		}
	}
	return min(count, t.FreeSeats())
}

// isStranger reports whether held seats are kept from a user. At a private table they are kept from nobody,
// since whoever can find it has its code or an invitation.
func (t *Table) isStranger(userID string) bool {
	held := t.hold(userID) != nil && !t.hold(userID).Declined
	return !t.Settings.GetPrivate() && t.Invitation(userID) == nil && !held && !t.Returning(userID)
}

// heldSeats returns the holds as the players see them. Strangers cannot see which seat is held, so they may
// choose it, and the hold then moves to another.
func (t *Table) heldSeats() (views []*lobbyv1.HeldSeat) {
	holds, free := t.shownHolds(), t.emptySeats()
	for _, h := range holds {
		view := &lobbyv1.HeldSeat{Person: h.Person, State: lobbyv1.HoldState_HOLD_STATE_INVITED, ExpireTime: convert.Time(h.LapseTime)}
		if i := slices.Index(free, h.Seat); h.Declined {
			view.State, view.Seat = lobbyv1.HoldState_HOLD_STATE_DECLINED, h.Seat
		} else if i >= 0 {
			view.Seat, free = h.Seat, slices.Delete(free, i, i+1)
		}
		views = append(views, view)
	}
	for _, view := range views {
		if view.State == lobbyv1.HoldState_HOLD_STATE_INVITED && view.Seat == NoSeat && len(free) > 0 {
			view.Seat, free = free[0], free[1:]
		}
	}
	return views
}

func (t *Table) emptySeats() []gamev1.Seat {
	return slices.DeleteFunc(slices.Clone(allSeats), func(seat gamev1.Seat) bool { return t.playerAt(seat) != nil })
}

// seatFor returns the seat that is held for a user, or else the first that is neither taken nor held, if any.
func (t *Table) seatFor(userID string) gamev1.Seat {
	unheld := t.emptySeats()
	for _, held := range t.heldSeats() {
		if held.State != lobbyv1.HoldState_HOLD_STATE_INVITED || held.Seat == NoSeat {
			continue
		}
		if held.Person.GetUserId() == userID {
			return held.Seat
		}
		unheld = slices.DeleteFunc(unheld, func(seat gamev1.Seat) bool { return seat == held.Seat })
	}
	return append(unheld, NoSeat)[0]
}
