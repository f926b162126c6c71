package formats

import "slices"

// average is the percentage of somebody who cannot be compared with anybody.
const average = 50

// HandPercentages returns, for each of a round's games, what a seat scored in one hand, counted from 0. A holder gets
// 2 for each holder at another table who took more points, and 1 for each who took the same, out of 2 for each.
// Bots are holders too. Whoever missed the hand gets nothing, and a void game gets the average.
func HandPercentages(games []Game, hand, at int) []float64 {
	var taken []int
	for _, game := range games {
		if !game.Void {
			taken = append(taken, game.Hands[hand][at].Points)
		}
	}
	slices.Sort(taken)
	percentages := make([]float64, len(games))
	for i, game := range games {
		switch {
		case !game.Void && game.Hands[hand][at].Missed:
		case game.Void, len(taken) == 1:
			percentages[i] = average
		default:
			better, _ := slices.BinarySearch(taken, game.Hands[hand][at].Points)
			noWorse, _ := slices.BinarySearch(taken, game.Hands[hand][at].Points+1)
			worse, same := len(taken)-noWorse, noWorse-better-1
			percentages[i] = 100 * float64(2*worse+same) / float64(2*(len(taken)-1))
		}
	}
	return percentages
}

// roundPercentages returns each seat's mean over the hands, for each game.
func roundPercentages(games []Game, handCount int) [][seats]float64 {
	means := make([][seats]float64, len(games))
	for hand := range handCount {
		for at := range seats {
			for i, percentage := range HandPercentages(games, hand, at) {
				means[i][at] += percentage / float64(handCount)
			}
		}
	}
	return means
}
