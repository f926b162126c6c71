package lobby

import (
	"cmp"
	"fmt"
	"slices"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

const (
	waiting  = lobbyv1.TableState_TABLE_STATE_WAITING
	playing  = lobbyv1.TableState_TABLE_STATE_PLAYING
	finished = lobbyv1.TableState_TABLE_STATE_FINISHED
	closed   = lobbyv1.TableState_TABLE_STATE_CLOSED

	anySeat   = gamev1.Seat_SEAT_UNSPECIFIED
	tableSize = 4
	// maxRemembered bounds a table's lists of those who departed and those who are barred.
	maxRemembered = 20
)

var (
	errNoSuchTable = refusal.NoSuchTable.New("There is no such table; it may have closed. Check the id or the code.")
	errTableFull   = refusal.TableFull.New("This table is full; choose another.")
	errNotSeated   = refusal.NotSeated.New("You have no seat at this table.")
)

// table is a table's record and its rules of seating. Its methods are pure.
type table struct{ *storedv1.LobbyTable }

func (t *table) live() bool { return t.State == waiting || t.State == playing }

// people lists the users in its seats, those who left its game included.
func (t *table) people() (ids []string) {
	for _, player := range t.Players {
		if player.UserId != "" {
			ids = append(ids, player.UserId)
		}
	}
	return ids
}

// seatOf returns where a user sits, or sat to the end of the game. It is anySeat for everyone else.
func (t *table) seatOf(userID string) gamev1.Seat {
	for _, player := range t.Players {
		if userID != "" && player.UserId == userID && !slices.Contains(t.LeftIds, userID) {
			return player.Seat
		}
	}
	return anySeat
}

func (t *table) hasPlayer(userID string) bool { return t.seatOf(userID) != anySeat }

// holds reports whether this is the user's one seat.
func (t *table) holds(userID string) bool { return t.live() && t.hasPlayer(userID) }

// at returns who has a seat, or nil.
func (t *table) at(seat gamev1.Seat) *gamev1.Player {
	for _, player := range t.Players {
		if player.Seat == seat {
			return player
		}
	}
	return nil
}

// knownTo reports whether a user who has no code may know of it.
func (t *table) knownTo(userID string) bool {
	invited := t.State == waiting && t.invitation(userID) != nil
	return t.State != closed && (!t.Settings.GetPrivate() || t.hasPlayer(userID) || invited)
}

// listed reports whether its room shows it. One that waits only for a rematch's players is not shown.
func (t *table) listed() bool {
	return !t.Settings.GetPrivate() && (t.State == playing || t.State == waiting && t.spareSeats() > 0)
}

// listingEntry sorts by age, and ends with the id.
func (t *table) listingEntry() string { return fmt.Sprintf("%015d:%s", t.CreateTime, t.Id) }

// sit gives a player their seat, or the first free one if they name none.
func (t *table) sit(player *gamev1.Player, now int64) error {
	switch {
	case !t.live():
		return errNoSuchTable
	case len(t.Players) == tableSize:
		return errTableFull
	case t.at(player.Seat) != nil:
		return refusal.SeatTaken.New("That seat is taken; choose another, or leave the seat out.")
	}
	for player.Seat == anySeat || t.at(player.Seat) != nil {
		player.Seat++
	}
	t.Players = append(t.Players, player)
	slices.SortFunc(t.Players, func(a, b *gamev1.Player) int { return cmp.Compare(a.Seat, b.Seat) })
	if id := player.UserId; id != "" {
		if t.SitTimes == nil {
			t.SitTimes = map[string]int64{}
		}
		t.SitTimes[id] = now
		t.HostId = cmp.Or(t.HostId, id)
		t.uninvite(id)
	}
	return nil
}

// vacate empties a seat of a waiting table, which closes with its last person.
func (t *table) vacate(seat gamev1.Seat) {
	if id := t.at(seat).GetUserId(); id != "" {
		delete(t.SitTimes, id)
		t.DepartedIds = remember(t.DepartedIds, id)
	}
	t.Players = slices.DeleteFunc(t.Players, func(p *gamev1.Player) bool { return p.Seat == seat })
	if len(t.people()) == 0 {
		t.State = closed
	}
	t.keepHost()
}

// keepHost replaces a host who has gone by whoever has sat there longest.
func (t *table) keepHost() {
	stayers := slices.DeleteFunc(t.people(), func(id string) bool { return !t.hasPlayer(id) })
	if len(stayers) > 0 && !slices.Contains(stayers, t.HostId) {
		t.HostId = slices.MinFunc(stayers, func(a, b string) int { return cmp.Compare(t.SitTimes[a], t.SitTimes[b]) })
	}
}

// view returns the table as a user sees it, or as an outsider does if userID is empty.
func (t *table) view(userID string) *lobbyv1.Table {
	view := &lobbyv1.Table{
		Id: t.Id, RoomId: t.Settings.GetRoomId(), Rules: t.Settings.GetRules(), TurnTime: t.Settings.GetTurnTime(),
		Players: t.Players, HostId: t.HostId, State: t.State, Private: t.Settings.GetPrivate(),
		Rated:      rateable(t.Settings) && len(t.people()) == len(t.Players),
		CreateTime: convert.Time(t.CreateTime), LeaverIds: t.LeftIds,
	}
	if t.hasPlayer(userID) {
		view.Code, view.RematchTableId = t.Code, t.RematchId
	}
	return view
}

// remember adds an id to a list of the latest few.
func remember(ids []string, id string) []string {
	if slices.Contains(ids, id) {
		return ids
	}
	return append(ids[max(0, len(ids)-maxRemembered+1):], id)
}
