package rating

import (
	"math"

	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

// The model is Weng and Lin's Bradley-Terry update with full pairing: a game is a duel with each
// opponent. Luck is wider than skill in Hearts, so beta is well above the starting deviation.
const (
	startValue     = 1500
	startDeviation = 150
	beta           = 250  // the luck in one player's showing in one game
	tau            = 5    // how far skill may drift between games
	kappa          = 1e-4 // the least share of its variance that a game leaves a rating
)

// skill is a rating.
type skill struct {
	value, deviation float64
	games            int32
}

var newcomer = skill{value: startValue, deviation: startDeviation}

// duel is a game as it bears on one opponent.
type duel struct {
	variance float64 // of the opponent's rating
	value    float64 // of the opponent's rating
	result   float64 // 1 for finishing ahead of them, 0 for behind, and a half for a shared place
	weight   float64 // 1, or less for an opponent met again and again, or a win that was not played for in full
}

// after returns the rating that a game leaves. A game that is worth nothing is no game.
func (s skill) after(duels []duel) skill {
	// Drift is damped like all else, or games that teach nothing would only widen the deviation.
	var weight float64
	for _, d := range duels {
		weight += d.weight / float64(len(duels))
	}
	if weight == 0 {
		return s
	}
	variance := s.deviation*s.deviation + weight*tau*tau

	var shift, narrowing float64
	for _, d := range duels {
		spread := math.Sqrt(variance + d.variance + 2*beta*beta)
		expected := 1 / (1 + math.Exp((d.value-s.value)/spread))
		shift += d.weight * variance / spread * (d.result - expected)
		// The paper slows this by a factor gamma, here 1. With so much luck, its own would keep the deviation
		// wide for hundreds of games, and the rating would predict no better than Elo.
		narrowing += d.weight * variance / (spread * spread) * expected * (1 - expected)
	}
	return skill{s.value + shift, math.Sqrt(variance * max(1-narrowing, kappa)), s.games + 1}
}

// rounded returns the whole number that a value is shown as, and ranked by.
func rounded(value float64) float64 { return math.Floor(value + 0.5) }

func (s skill) message() *ratingv1.Rating {
	return &ratingv1.Rating{Value: s.value, Deviation: s.deviation, Games: s.games}
}
