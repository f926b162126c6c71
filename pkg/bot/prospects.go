package bot

import (
	"math"

	"github.com/corazones-online/corazones/pkg/engine"
)

// prospects values a finished hand for the viewer by the place that they can
// expect at the end of the game. Early on, a point is worth about 1,000.
func prospects(v *engine.View, taken [4]engine.Cards) int {
	totals, _, _ := v.Rules.Score(taken)
	for s := range totals {
		totals[s] += v.Totals[s]
	}
	// doubt is how far, squared, the gap between two players may still move.
	doubt := 1
	switch {
	case v.Rules.Ends(v.HandNumber, totals):
	case v.Rules.HandCount > 0:
		doubt = 200 * (v.Rules.HandCount - v.HandNumber)
	default:
		doubt = 200 + 20*(v.Rules.Target()-max(totals[0], totals[1], totals[2], totals[3]))
	}
	value := 0
	for _, total := range totals {
		lead := total - totals[v.Seat]
		// The second term keeps it playing well when its place is already settled.
		value += int(float64(8000*lead)/math.Sqrt(float64(lead*lead+doubt))) + 100*lead
	}
	return value
}
