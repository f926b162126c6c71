package seating

import (
	"time"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// PlaceInClub makes settings those of a table in a club's room. Every table there is private, which keeps it from
// outsiders, so asking for a private one only keeps it off the room's list.
func PlaceInClub(settings *storedv1.TableSettings) {
	settings.Club, settings.ListedInClub, settings.Private = true, !settings.Private, true
}

// occasion returns what the table's game is part of, or nil.
func (t *Table) occasion() *gamev1.Occasion {
	if t.Arranged == nil && t.Settings.GetClub() {
		return &gamev1.Occasion{ClubId: t.Settings.RoomId}
	}
	return t.Arranged.GetOccasion()
}

// ViewWithCode returns the table as somebody sees it who has no seat there but may have its code.
func (t *Table) ViewWithCode() *lobbyv1.Table {
	view := t.View("")
	view.Code = t.Code
	return view
}

// CheckFour accepts four different people, and returns their ids.
func CheckFour(people []*lobbyv1.Person) (userIDs []string, err error) {
	for _, person := range people {
		userIDs = append(userIDs, person.GetUserId())
	}
	if len(userIDs) != Seats || !distinctIDs(userIDs) {
		return nil, refusal.BadRequest.New("Name four different people by their ids.")
	}
	return userIDs, nil
}

// SeatUnasked fills an empty table with the four whom an organiser has named, north first. North is its host.
func (t *Table) SeatUnasked(people []*lobbyv1.Person, now time.Time) error {
	t.Unasked = true
	for i, person := range people {
		if err := t.seatPerson(person, allSeats[i], now); err != nil {
			return err
		}
	}
	return nil
}
