package seating

import (
	"cmp"
	"slices"
	"time"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

const (
	// SeatGrace is how long a waiting seat is kept after its owner was last seen: three minutes from the
	// end of their stream, which may be ten seconds after that.
	SeatGrace = 3*time.Minute + 10*time.Second
	// maxRemembered bounds a table's lists of those who departed and those who are barred.
	maxRemembered = 20
)

// The refusals that other packages make too.
var (
	ErrTableFull = refusal.TableFull.New("This table is full; choose another.")
	ErrBarred    = refusal.RemovedByHost.New("The host removed you from this table; choose another, or ask them to invite you.")
)

var errNotSeated = refusal.NotSeated.New("You have no seat at this table.")

// AlreadySeated refuses somebody a second seat, and names the table where they have their first.
func AlreadySeated(tableID string) error {
	return refusal.AlreadySeated.New("You already have a seat at table %s; go back to it, or leave it first.", tableID).
		With(map[string]string{"table_id": tableID})
}

// Join seats a person, unless they sit here already.
func (t *Table) Join(person *lobbyv1.Person, seat gamev1.Seat, now time.Time) error {
	switch id := person.GetUserId(); {
	case t.Holds(id):
		return nil
	case t.State == Waiting && t.spareSeats() <= 0 && t.Invitation(id) == nil:
		return refusal.TableFull.New("The free seats are kept for the players of a rematch; choose another table.")
	}
	return t.seatPerson(person, seat, now)
}

func (t *Table) seatPerson(person *lobbyv1.Person, seat gamev1.Seat, now time.Time) error {
	if t.State == Waiting && t.Bars(person.GetUserId()) {
		return ErrBarred
	}
	return t.sit(&gamev1.Player{Seat: seat, UserId: person.GetUserId(), Name: person.GetName()}, now)
}

// sit gives a player their seat, or the first free one if they name none. The fourth puts the table in play.
func (t *Table) sit(player *gamev1.Player, now time.Time) error {
	switch {
	case !t.Live():
		return ErrNoSuchTable
	case len(t.Players) == Seats:
		return ErrTableFull
	case t.playerAt(player.Seat) != nil:
		return refusal.SeatTaken.New("That seat is taken; choose another, or leave the seat out.")
	}
	for player.Seat == NoSeat || t.playerAt(player.Seat) != nil {
		player.Seat++
	}
	t.Players = append(t.Players, player)
	slices.SortFunc(t.Players, func(a, b *gamev1.Player) int { return cmp.Compare(a.Seat, b.Seat) })
	if id := player.UserId; id != "" {
		if t.SitTimes == nil {
			t.SitTimes = map[string]int64{}
		}
		t.SitTimes[id] = now.UnixMilli()
		t.HostId = cmp.Or(t.HostId, id)
		t.Uninvite(id)
	}
	if len(t.Players) == Seats {
		t.State, t.StartTime = Playing, now.UnixMilli()
	}
	return nil
}

// Leave frees a user's seat at a waiting table. Once the game has started it changes nothing: the table
// still holds the user, who must forfeit.
func (t *Table) Leave(userID string) error {
	switch {
	case t.State == Waiting && t.Holds(userID):
		t.vacate(t.SeatOf(userID))
	case slices.Contains(t.People(), userID) || slices.Contains(t.DepartedIds, userID):
		// The game has started, or they have left already.
	case t.KnownTo(userID):
		return errNotSeated
	default:
		return ErrNoSuchTable
	}
	return nil
}

// DropAbsent frees the waiting seats of people who have been gone for SeatGrace, and drops the invitations
// that have lapsed.
func (t *Table) DropAbsent(lastSeen map[string]time.Time, now time.Time) {
	cutoff := now.Add(-SeatGrace)
	for _, id := range t.People() {
		if t.State == Waiting && t.Holds(id) && lastSeen[id].Before(cutoff) && t.SitTimes[id] < cutoff.UnixMilli() {
			t.vacate(t.SeatOf(id))
		}
	}
	t.Invitations = slices.DeleteFunc(t.Invitations, func(i *storedv1.TableInvitation) bool { return lapsed(i, now) })
}

// vacate empties a seat of a waiting table, which closes with its last person.
func (t *Table) vacate(seat gamev1.Seat) {
	if id := t.playerAt(seat).GetUserId(); id != "" {
		delete(t.SitTimes, id)
		t.DepartedIds = remember(t.DepartedIds, id)
	}
	t.Players = slices.DeleteFunc(t.Players, func(p *gamev1.Player) bool { return p.Seat == seat })
	if len(t.People()) == 0 {
		t.State = Closed
	}
	t.replaceAbsentHost()
}

// remember adds an id to a list of the latest few.
func remember(list []string, id string) []string {
	if slices.Contains(list, id) {
		return list
	}
	return append(list[max(0, len(list)-maxRemembered+1):], id)
}
