package rating

import (
	"cmp"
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
	weight   float64 // 1, or less for an opponent met again and again
}

func result(place, opponent int32) float64 {
	return float64(1+cmp.Compare(opponent, place)) / 2
}

// after returns the rating that a game leaves.
func (s skill) after(duels []duel) skill {
	// Drift is damped like all else, or games that teach nothing would only widen the deviation.
	var weight float64
	for _, d := range duels {
		weight += d.weight / float64(len(duels))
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

// rate returns four people's ratings after a game, given their places and each pair's weight.
func rate(before [4]skill, places [4]int32, weights [4][4]float64) (after [4]skill) {
	for seat := range before {
		duels := make([]duel, 0, 3)
		for other, opponent := range before {
			if other != seat {
				duels = append(duels, duel{
					value: opponent.value, variance: opponent.deviation*opponent.deviation + tau*tau,
					result: result(places[seat], places[other]), weight: weights[seat][other],
				})
			}
		}
		after[seat] = before[seat].after(duels)
	}
	return after
}

// rounded returns the whole number that a value is shown as, and ranked by.
func rounded(value float64) float64 { return math.Floor(value + 0.5) }

func (s skill) message() *ratingv1.Rating {
	return &ratingv1.Rating{Value: s.value, Deviation: s.deviation, Games: s.games}
}
