package seating

import (
	"cmp"
	"slices"
	"time"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

const (
	// SeatGrace is how long a waiting seat is kept after its owner was last seen: three minutes from the
	// end of their stream, which may be ten seconds after that.
	SeatGrace = 3*time.Minute + 10*time.Second
	// PrivateSeatGrace is that of a private table, whose host may be in another app, sending its link.
	PrivateSeatGrace = 10*time.Minute + 10*time.Second
	// maxRemembered bounds each of a table's lists of ids, such as those who departed and those who are barred.
	maxRemembered = 20
)

// The refusals that other packages make too.
var (
	// ErrTableFull is also the answer for somebody whom the host blocks, so it must not say which it is.
	ErrTableFull = refusal.TableFull.New("This table is full, or its free seats are kept for others; choose another.")
	ErrBarred    = refusal.RemovedByHost.New("The host removed you from this table; choose another, or ask them to invite you.")
)

var errNotSeated = refusal.NotSeated.New("You have no seat at this table.")

// AlreadySeated refuses somebody a second seat, and names the table where they have their first.
func AlreadySeated(tableID string) error {
	return refusal.AlreadySeated.New("You already have a seat at table %s; go back to it, or leave it first.", tableID).
		With(map[string]string{"table_id": tableID})
}

// CheckWelcome refuses a seat to somebody whom the host has removed or blocks, and to a program if none is allowed.
func (t *Table) CheckWelcome(person *lobbyv1.Person, hostBlocks []string) error {
	switch userID := person.GetUserId(); {
	case t.HiddenFrom(userID):
		return ErrNoSuchTable
	case t.Bars(userID):
		return ErrBarred
	case t.keepsOut(person):
		return errNoPrograms
	case slices.Contains(hostBlocks, userID):
		return ErrTableFull
	}
	return nil
}

// Join seats a person, unless they sit here already. If they had set its game aside, they take it up again.
func (t *Table) Join(person *lobbyv1.Person, seat gamev1.Seat, now time.Time) error {
	t.Lapse(now)
	switch id := person.GetUserId(); {
	case t.Keeps(id):
		t.SetAside = false
		return nil
	case t.State == Waiting && t.isStranger(id) && t.HeldCount() == t.FreeSeats():
		return cmp.Or[error](t.CheckWelcome(person, nil), ErrTableFull)
	}
	return t.seatPerson(person, seat, now)
}

func (t *Table) seatPerson(person *lobbyv1.Person, seat gamev1.Seat, now time.Time) error {
	if err := t.CheckWelcome(person, nil); err != nil && t.State == Waiting {
		return err
	}
	return t.sit(PlayerOf(person, seat), now)
}

// sit gives a player their seat, or chooses one if they name none. The fourth puts the table in play.
func (t *Table) sit(player *gamev1.Player, now time.Time) error {
	switch {
	case !t.Live():
		return ErrNoSuchTable
	case len(t.Players) == Seats:
		return ErrTableFull
	case t.playerAt(player.Seat) != nil:
		return refusal.SeatTaken.New("That seat is taken; choose another, or leave the seat out.")
	}
	player.Seat = cmp.Or(player.Seat, t.seatFor(player.UserId), t.emptySeats()[0])
	t.Players = append(t.Players, player)
	slices.SortFunc(t.Players, func(a, b *gamev1.Player) int { return cmp.Compare(a.Seat, b.Seat) })
	if id := player.UserId; id != "" {
		t.noteSitTime(id, now)
		t.HostId = cmp.Or(t.HostId, id)
		t.uninvite(id)
		t.dropHold(id)
	}
	if len(t.Players) == Seats {
		t.start()
		t.StartTime, t.SeatHolds = now.UnixMilli(), nil
	}
	return nil
}

func (t *Table) noteSitTime(userID string, now time.Time) {
	if t.SitTimes == nil {
		t.SitTimes = map[string]int64{}
	}
	t.SitTimes[userID] = now.UnixMilli()
}

// Leave frees a user's seat at a waiting table, or withdraws their request for one. A seat in a game that
// has started stays: the table still keeps it, and the user must forfeit.
func (t *Table) Leave(userID string) error {
	switch {
	case t.Settings.GetPrivate() && t.Bars(userID):
		return ErrNoSuchTable
	case t.State == Waiting && t.Holds(userID):
		t.vacate(t.SeatOf(userID))
	case t.request(userID) != nil:
		t.withdrawRequest(userID)
	case t.HasSeated(userID):
		// The game has started, or they have left already.
	case t.KnownTo(userID):
		return errNotSeated
	default:
		return ErrNoSuchTable
	}
	return nil
}

// DropAbsent frees the waiting seats of people who have been gone for longer than the table's grace.
func (t *Table) DropAbsent(lastSeen map[string]time.Time, now time.Time) {
	cutoff := now.Add(-SeatGrace)
	if t.Settings.GetPrivate() {
		cutoff = now.Add(-PrivateSeatGrace)
	}
	for _, id := range t.People() {
		if t.State == Waiting && t.Holds(id) && !t.SeenSince(id, lastSeen, cutoff) {
			t.vacate(t.SeatOf(id))
		}
	}
}

// SeenSince reports whether one of its people has had a stream open, or has sat down, since a time.
func (t *Table) SeenSince(userID string, lastSeen map[string]time.Time, since time.Time) bool {
	return !lastSeen[userID].Before(since) || t.SitTimes[userID] >= since.UnixMilli()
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
