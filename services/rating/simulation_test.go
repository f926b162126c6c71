package rating

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// simulated is a game between four players, listed in the order in which they finished.
type simulated [4]int

// simulate seats players of normally spread skill at random, once a round. A showing is skill plus luck,
// and luck is spread twice as wide.
func simulate(random *rand.Rand, skills []float64, rounds int) (games []simulated) {
	showing := make([]float64, len(skills))
	for range rounds {
		for table := range slices.Chunk(random.Perm(len(skills)), 4) {
			for _, p := range table {
				showing[p] = skills[p] + 2*random.NormFloat64()
			}
			slices.SortFunc(table, func(a, b int) int { return cmp.Compare(showing[b], showing[a]) })
			games = append(games, simulated(table))
		}
	}
	return games
}

// accuracy returns the share of pairs that the ratings put in their finishing order, as a percentage.
func accuracy(ratings []float64, games []simulated) float64 {
	right := 0
	for _, game := range games {
		for i, ahead := range game {
			for _, behind := range game[i+1:] {
				if ratings[ahead] > ratings[behind] {
					right++
				}
			}
		}
	}
	return 100 * float64(right) / float64(6*len(games))
}

func wengLin(players int, games []simulated) []float64 {
	skills := slices.Repeat([]skill{newcomer}, players)
	values := make([]float64, players)
	for _, g := range games {
		for i, after := range rate([4]skill{skills[g[0]], skills[g[1]], skills[g[2]], skills[g[3]]}, [4]int32{1, 2, 3, 4}, undamped) {
			skills[g[i]], values[g[i]] = after, after.value
		}
	}
	return values
}

func pairwiseElo(players int, games []simulated, k float64) []float64 {
	values := make([]float64, players)
	for _, game := range games {
		var shifts [4]float64
		for ahead := range game {
			for behind := ahead + 1; behind < 4; behind++ {
				shift := k / (1 + math.Exp((values[game[ahead]]-values[game[behind]])*math.Ln10/400))
				shifts[ahead] += shift
				shifts[behind] -= shift
			}
		}
		for i, p := range game {
			values[p] += shifts[i]
		}
	}
	return values
}

// The constants expect less luck than this simulation has, so Elo with a K small enough for it orders
// players a little better. docs/ratings.md has the figures.
func TestPredictionAgainstElo(t *testing.T) {
	t.Parallel()
	const players, worlds = 2000, 5
	ks := []float64{1, 2, 4, 8, 12, 16, 24, 32}
	var ours, ideal float64
	elo := make([]float64, len(ks))
	for seed := range uint64(worlds) {
		random := rand.New(rand.NewPCG(seed, 0))
		skills := make([]float64, players)
		for p := range skills {
			skills[p] = random.NormFloat64()
		}
		played, unseen := simulate(random, skills, 30), simulate(random, skills, 100)
		ours += accuracy(wengLin(players, played), unseen) / worlds
		ideal += accuracy(skills, unseen) / worlds
		for i, k := range ks {
			elo[i] += accuracy(pairwiseElo(players, played, k), unseen) / worlds
		}
	}
	t.Logf("percent of pairs in order: ours %.2f, true skill %.2f, Elo %.2f at K = %v", ours, ideal, elo, ks)
	require.Greater(t, ours, elo[slices.Index(ks, 32)], "ahead of Elo at the customary K")
	require.Greater(t, ours, slices.Max(elo)-1, "within a point of Elo at its best K")
}
