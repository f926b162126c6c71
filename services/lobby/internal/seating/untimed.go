package seating

import "github.com/corazones-online/corazones/internal/platform/refusal"

// Untimed reports whether the table's game has no clock: its host asked for that, and one person plays three bots.
func (t *Table) Untimed() bool {
	return t.Settings.GetUntimed() && len(t.Players) == Seats && len(t.People()) == 1
}

// UntimedPlayer returns the person whose one untimed game is in play here, set aside or not. It is empty if there
// is none. A daily deal is not that game.
func (t *Table) UntimedPlayer() string { return t.lonePlayer(false) }

// DailyPlayer is the same for a daily deal.
func (t *Table) DailyPlayer() string { return t.lonePlayer(true) }

func (t *Table) lonePlayer(daily bool) string {
	if t.Untimed() && t.Keeps(t.People()[0]) && daily == (t.occasion().GetDailyDate() != "") {
		return t.People()[0]
	}
	return ""
}

// GameSetAside refuses somebody a second untimed game, and names the table of their first.
func GameSetAside(tableID string) error {
	return refusal.GameSetAside.New("You have an untimed game at table %s; finish it or leave it first.", tableID).
		With(map[string]string{"table_id": tableID})
}
