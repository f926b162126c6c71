// Package seating decides who may sit where. It is pure: the time and new ids are inputs, and a decision
// is a change to a Table in memory, which the caller stores.
package seating

import (
	"slices"
	"time"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// The states of a table. It waits, plays and finishes, or closes before the start if everybody leaves or a
// moderator says so.
const (
	Waiting  = lobbyv1.TableState_TABLE_STATE_WAITING
	Playing  = lobbyv1.TableState_TABLE_STATE_PLAYING
	Finished = lobbyv1.TableState_TABLE_STATE_FINISHED
	Closed   = lobbyv1.TableState_TABLE_STATE_CLOSED
)

const (
	// Seats is how many players a table has.
	Seats = 4
	// NoSeat is the seat of somebody who has none. A request for it takes the first free one.
	NoSeat = gamev1.Seat_SEAT_UNSPECIFIED
)

// ErrNoSuchTable is also the answer for a private table that the caller may not know of.
var ErrNoSuchTable = refusal.NoSuchTable.New("There is no such table; it may have closed. Check the id or the code.")

// Table is a table's stored record, with the rules for changing it.
type Table struct{ *storedv1.LobbyTable }

// NewTable returns an empty table. Only a private one has a code.
func NewTable(id, code string, settings *storedv1.TableSettings, now time.Time) *Table {
	return &Table{&storedv1.LobbyTable{Id: id, Code: code, Settings: settings, State: Waiting, CreateTime: now.UnixMilli()}}
}

// Live reports whether the table is waiting or playing.
func (t *Table) Live() bool { return t.State == Waiting || t.State == Playing }

// People lists the users in its seats, including those who have left its game.
func (t *Table) People() []string { return UserIDs(t.Players) }

// UserIDs lists the people among some players.
func UserIDs(players []*gamev1.Player) (userIDs []string) {
	for _, player := range players {
		if player.UserId != "" {
			userIDs = append(userIDs, player.UserId)
		}
	}
	return userIDs
}

// SeatOf returns where a user sits, or sat to the end of the game.
func (t *Table) SeatOf(userID string) gamev1.Seat {
	for _, player := range t.Players {
		if userID != "" && player.UserId == userID && !slices.Contains(t.LeftIds, userID) {
			return player.Seat
		}
	}
	return NoSeat
}

// HasPlayer reports whether a user sits here, or sat here to the end of the game.
func (t *Table) HasPlayer(userID string) bool { return t.SeatOf(userID) != NoSeat }

// Keeps reports whether a user has a seat here to give up: they sit here, have set its game aside, or have
// been promised a seat in it.
func (t *Table) Keeps(userID string) bool {
	return t.Live() && (t.HasPlayer(userID) || t.promises(userID))
}

// Holds reports whether a user's one seat is here now, so that they can sit nowhere else.
func (t *Table) Holds(userID string) bool { return t.Keeps(userID) && !t.SetAside }

// Members lists every user whom the table may hold: its people, and the latecomers who are promised a seat.
func (t *Table) Members() []string {
	userIDs := t.People()
	for _, player := range t.Promised {
		userIDs = append(userIDs, player.UserId)
	}
	return userIDs
}

// playerAt returns who has a seat, or nil.
func (t *Table) playerAt(seat gamev1.Seat) *gamev1.Player {
	for _, player := range t.Players {
		if player.Seat == seat {
			return player
		}
	}
	return nil
}

// KnownTo reports whether a user who has no code may know of the table.
func (t *Table) KnownTo(userID string) bool {
	invited := t.State == Waiting && t.Invitation(userID) != nil
	insider := t.HasPlayer(userID) || t.promises(userID) || t.Returning(userID) || invited
	return !t.HiddenFrom(userID) && (!t.Settings.GetPrivate() || insider)
}

// HiddenFrom reports whether the table does not exist for a user, even with its code.
func (t *Table) HiddenFrom(userID string) bool {
	return t.State == Closed || t.Settings.GetPrivate() && t.Bars(userID) || t.secret() && !t.HasPlayer(userID)
}

// Admits reports whether a user may know of the table, given the code that they typed, if any.
func (t *Table) Admits(userID, code string) bool {
	return t.KnownTo(userID) || !t.HiddenFrom(userID) && t.Code == ids.TidyCode(code)
}

// Listable reports whether the table is of a kind that its room shows.
func (t *Table) Listable() bool {
	return t.Arranged == nil && (!t.Settings.GetPrivate() || t.Settings.GetListedInClub())
}

// Listed reports whether its room shows the table now. It does not show one whose free seats are all held, nor
// an untimed game, in which nothing may happen for a day.
func (t *Table) Listed() bool {
	return t.Listable() && (t.State == Playing && !t.Untimed() || t.State == Waiting && t.HeldCount() < t.FreeSeats())
}

// FreeSeats counts the seats that nobody sits in, held or not.
func (t *Table) FreeSeats() int { return Seats - len(t.Players) }

// View returns the table as a user sees it, or as an outsider does if userID is empty.
func (t *Table) View(userID string) *lobbyv1.Table {
	view := &lobbyv1.Table{
		Id: t.Id, RoomId: t.Settings.GetRoomId(), Rules: t.Settings.GetRules(), TurnTime: t.Settings.GetTurnTime(),
		Players: t.Players, HostId: t.HostId, State: t.State, Private: t.Settings.GetPrivate(),
		Rated:      rateable(t.Settings) && len(t.People()) == len(t.Players) && t.rateableCompany(),
		CreateTime: convert.Time(t.CreateTime), LeaverIds: t.LeftIds, Untimed: t.Settings.GetUntimed(),
		HeldCount: int32(t.HeldCount()), StartCancelled: t.StartCancelled,
		TakesLatecomers: t.takesLatecomers(), SeatRequests: t.requestViews(userID),
		AllowPrograms: t.Settings.GetAllowPrograms(), QuietSpectators: t.Settings.GetQuietSpectators(), Occasion: t.occasion(),
	}
	if t.HasPlayer(userID) {
		view.Code, view.RematchTableId, view.HeldSeats = t.Code, t.RematchId, t.heldSeats()
	}
	return view
}
