package bot

import (
	"math"

	"github.com/corazones-online/corazones/pkg/engine"
)

// What a place and a point are worth. Points count by themselves too, so that the
// expert goes on playing well when its place is settled.
const placeWorth, pointWorth = 16_000, 400

// outcome is a hand that has been played out, as one seat sees it.
type outcome struct {
	taken [4]engine.Cards
	// points is the seat's score, with a moon moved so that the four scores add up as in any other hand.
	points float64
	// place is the one that the seat can now expect at the end of the game.
	place float64
}

func outcomeOf(v *engine.View, taken [4]engine.Cards) outcome {
	totals, _, _ := v.Rules.Score(taken)
	surplus := totals[0] + totals[1] + totals[2] + totals[3] - v.Rules.Points(engine.Deck)
	o := outcome{taken: taken, points: float64(totals[v.Seat]) - float64(surplus)/4, place: 2.5}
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
	for _, total := range totals {
		lead := total - totals[v.Seat]
		o.place -= float64(lead) / math.Sqrt(float64(lead*lead+doubt)) / 2
	}
	return o
}

// prospects is what the expert plays for. Early in a game, a point takes about 1,000 from it.
func (o outcome) prospects() float64 { return -placeWorth*o.place - pointWorth*o.points }
