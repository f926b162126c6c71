package rounds

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/services/club/internal/formats"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/store"
)

func TestASeriesKeepsToTheWallClock(t *testing.T) {
	madrid, err := time.LoadLocation("Europe/Madrid")
	require.NoError(t, err)
	// On 28 March the clocks skip from 2:00 to 3:00, and on 31 October they go back.
	first := time.Date(2027, time.March, 21, 2, 30, 0, 0, madrid)
	var starts []string
	for start := first; start.Year() == 2027; start = nextWeek(first, start) {
		starts = append(starts, start.Format("Jan 2 15:04"))
	}
	require.Equal(t, []string{"Mar 21 02:30", "Mar 28 03:30", "Apr 4 02:30"}, starts[:3])
	require.Equal(t, []string{"Oct 24 02:30", "Oct 31 02:30", "Nov 7 02:30"}, starts[31:34])

	afterOutage := time.Date(2027, time.June, 2, 12, 0, 0, 0, madrid)
	require.Equal(t, "Jun 6 02:30", nextWeek(first, afterOutage).Format("Jan 2 15:04"))
}

func TestSeedsFollowRatingsAndThenTheOrderOfEntry(t *testing.T) {
	var entrants []*store.Entrant
	for i, id := range []string{"weak", "new", "strong", "newer", "unasked"} {
		entrants = append(entrants, &store.Entrant{Entrant: formats.Entrant{ID: id, Seed: 10 * (i + 1)}})
	}
	field{ratings: map[string]*clusterv1.Rating{
		"weak": {Value: 1200}, "new": {Value: 1500}, "strong": {Value: 1800}, "newer": {Value: 1500},
	}}.seed(entrants)
	seeds := map[string]int{}
	for _, e := range entrants {
		seeds[e.ID] = e.Seed
	}
	require.Equal(t, map[string]int{"strong": 10, "new": 20, "newer": 30, "weak": 40, "unasked": 50}, seeds)
}
