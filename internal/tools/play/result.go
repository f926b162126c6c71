package play

import (
	"cmp"
	"fmt"
	"strings"

	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

// Result is how one game ended.
type Result struct {
	*tablev1.GameEnded
	TableID string
	Seat    gamev1.Seat
	Players []*gamev1.Player

	dealt     bool
	foundOver bool // it had ended when the run first looked
}

// String says it in a line. The names in it are users' text.
func (r Result) String() string {
	outcome := "watched"
	var totals []string
	for i, standing := range r.GetStandings()[:min(len(r.GetStandings()), len(r.Players))] {
		totals = append(totals, fmt.Sprint(cmp.Or(r.Players[i].GetName(), "a deleted account"), " ", standing.GetTotal()))
		if standing.GetSeat() == r.Seat && standing.GetForfeited() {
			outcome = "forfeited"
		} else if standing.GetSeat() == r.Seat {
			outcome = fmt.Sprintf("place %d with %d points", standing.GetPlace(), standing.GetTotal())
		}
	}
	if r.GetReason() != gamev1.EndReason_END_REASON_FINISHED {
		outcome = "stopped before its end"
	}
	return fmt.Sprintf("table %s: %s (%s)", r.TableID, outcome, strings.Join(totals, ", "))
}
