package seating

import (
	"cmp"
	"slices"
	"time"

	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
)

var errStarted = refusal.GameStarted.New("The game has started, so its seats are settled.")

// AddBot seats a bot for the host, unless one of that level has the seat already.
func (t *Table) AddBot(hostID string, level gamev1.BotLevel, seat gamev1.Seat, now time.Time) error {
	if err := t.checkHost(hostID); err != nil || t.playerAt(seat).GetBotLevel() == level {
		return err
	}
	return t.sit(botAt(seat, level), now)
}

func botAt(seat gamev1.Seat, level gamev1.BotLevel) *gamev1.Player {
	return &gamev1.Player{Seat: seat, Name: botNames[level], BotLevel: level}
}

// Remove frees a seat for the host, and bars the person who had it. If the host says whom they mean and
// somebody else has the seat, it does nothing, which makes a retry safe.
func (t *Table) Remove(hostID string, seat gamev1.Seat, meantID string) error {
	if err := t.checkHost(hostID); err != nil {
		return err
	}
	switch id := t.playerAt(seat).GetUserId(); {
	case meantID != "" && ids.Tidy(meantID) != id:
		return nil
	case t.State != Waiting:
		return errStarted
	case id != "" && id != t.HostId:
		t.BarredIds = remember(t.BarredIds, id)
	}
	t.vacate(seat)
	return nil
}

// Bars reports whether a host has removed a user, and has not invited them back.
func (t *Table) Bars(userID string) bool { return slices.Contains(t.BarredIds, userID) }

func (t *Table) checkHost(userID string) error {
	switch {
	case !t.Live() || !t.KnownTo(userID):
		return ErrNoSuchTable
	case t.HostId != userID:
		return refusal.NotHost.New("Only the table's host can do this; ask them.")
	}
	return nil
}

// replaceAbsentHost makes whoever has sat here longest the host, if the host has gone.
func (t *Table) replaceAbsentHost() {
	stayers := slices.DeleteFunc(t.People(), func(id string) bool { return !t.HasPlayer(id) })
	if t.Arranged == nil && len(stayers) > 0 && !slices.Contains(stayers, t.HostId) {
		t.HostId = slices.MinFunc(stayers, func(a, b string) int { return cmp.Compare(t.SitTimes[a], t.SitTimes[b]) })
	}
}
