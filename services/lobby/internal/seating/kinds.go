package seating

import (
	"slices"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

var errNoPrograms = refusal.NoPrograms.New("This table does not let programs in; choose one with allow_programs, or open your own.")

// PlayerOf returns a person as the player of a seat.
func PlayerOf(person *lobbyv1.Person, seat gamev1.Seat) *gamev1.Player {
	return &gamev1.Player{Seat: seat, UserId: person.GetUserId(), Name: person.GetName(), Guest: person.GetGuest(), Program: person.GetProgram()}
}

func personOf(player *gamev1.Player) *lobbyv1.Person {
	return &lobbyv1.Person{UserId: player.GetUserId(), Name: player.GetName(), Guest: player.GetGuest(), Program: player.GetProgram()}
}

// keepsOut reports whether somebody is a program at a table that allows none.
func (t *Table) keepsOut(person *lobbyv1.Person) bool {
	return person.GetProgram() && !t.Settings.GetAllowPrograms()
}

// HasGuest reports whether a guest has a seat, or has had one in the game.
func (t *Table) HasGuest() bool {
	return t.HadGuest || slices.ContainsFunc(t.Players, (*gamev1.Player).GetGuest)
}

// start puts the table in play. From then on a guest who registers no longer changes the stakes.
func (t *Table) start() { t.State, t.HadGuest = Playing, t.HasGuest() }

// rateableCompany reports whether those who sit here may move each other's ratings. No guest may, and programs
// are rated apart from people. Only an unrated game takes latecomers, however many people they make.
func (t *Table) rateableCompany() bool {
	isPerson := func(p *gamev1.Player) bool { return p.UserId != "" && !p.Program }
	mixed := slices.ContainsFunc(t.Players, isPerson) && slices.ContainsFunc(t.Players, (*gamev1.Player).GetProgram)
	return !mixed && !t.HasGuest() && !t.hadLatecomers()
}
