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

// accuracies returns, for each set of ratings, the percentage of pairs that it can expect to put in their
// finishing order in games to come. It is exact for the pairs that it takes, where playing on would add noise.
func accuracies(skills []float64, ratings [][]float64) []float64 {
	const opponents = 200 // of each player
	shares := make([]float64, len(ratings))
	for a := range skills {
		for step := 1; step <= opponents; step++ {
			b := (a + step) % len(skills)
			ahead := math.Erfc((skills[b]-skills[a])/4) / 2 // two players' luck differs with a deviation of 2√2
			for i, rating := range ratings {
				right := 1 - ahead
				if rating[a] > rating[b] {
					right = ahead
				}
				shares[i] += 100 * right / float64(opponents*len(skills))
			}
		}
	}
	return shares
}

func wengLin(players int, games []simulated) []float64 {
	skills := slices.Repeat([]skill{newcomer}, players)
	values := make([]float64, players)
	for _, g := range games {
		for i, after := range rate([4]skill{skills[g[0]], skills[g[1]], skills[g[2]], skills[g[3]]}, placed([4]int32{1, 2, 3, 4}), undamped) {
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

// docs/ratings.md has the figures.
func TestTheRatingPredictsBetterThanEloAtItsBestK(t *testing.T) {
	t.Parallel()
	const players, worlds = 2000, 10
	ks := []float64{0.5, 1, 2, 4, 8, 16, 32}
	mean := make([]float64, 2+len(ks))
	var wins int
	for seed := range uint64(worlds) {
		random := rand.New(rand.NewPCG(seed, 0))
		skills := make([]float64, players)
		for p := range skills {
			skills[p] = random.NormFloat64()
		}
		played := simulate(random, skills, 30)
		ratings := [][]float64{skills, wengLin(players, played)}
		for _, k := range ks {
			ratings = append(ratings, pairwiseElo(players, played, k))
		}
		shares := accuracies(skills, ratings)
		for i, share := range shares {
			mean[i] += share / worlds
		}
		if shares[1] > slices.Max(shares[2:]) {
			wins++
		}
	}
	ideal, ours, elo := mean[0], mean[1], mean[2:]
	t.Logf("percent of pairs in order: true skill %.2f, ours %.2f, Elo %.2f at K = %v", ideal, ours, elo, ks)
	t.Logf("ours is ahead of every K with %d seeds of %d", wins, worlds)
	require.Greater(t, ours, slices.Max(elo))
}

// Honest players lose connections and miss turns too. docs/ratings.md has the figures.
func TestSharesPredictNoWorseThanCountingEveryWinInFull(t *testing.T) {
	t.Parallel()
	const players, worlds = 2000, 5
	mean := make([]float64, 2)
	for seed := range uint64(worlds) {
		random := rand.New(rand.NewPCG(seed, 1))
		skills := make([]float64, players)
		for p := range skills {
			skills[p] = random.NormFloat64()
		}
		ratings := [2][]skill{slices.Repeat([]skill{newcomer}, players), slices.Repeat([]skill{newcomer}, players)}
		values := [][]float64{make([]float64, players), make([]float64, players)}
		for _, g := range simulate(random, skills, 30) {
			withShares := ended(mishaps(random))
			inFull := placed([4]int32{withShares[0].place, withShares[1].place, withShares[2].place, withShares[3].place})
			for rule, outcomes := range [2][4]outcome{withShares, inFull} {
				r := ratings[rule]
				for i, after := range rate([4]skill{r[g[0]], r[g[1]], r[g[2]], r[g[3]]}, outcomes, undamped) {
					r[g[i]], values[rule][g[i]] = after, after.value
				}
			}
		}
		for i, share := range accuracies(skills, values) {
			mean[i] += share / worlds
		}
	}
	t.Logf("percent of pairs in order: with shares %.3f, with every win in full %.3f", mean[0], mean[1])
	require.GreaterOrEqual(t, mean[0], mean[1])
}

// mishaps describes a finished game in which each player has a 3% chance of dropping out, at any point, and a 20%
// chance of missing up to three of about 56 moves.
func mishaps(random *rand.Rand) (totals [4]int, forfeits [4]bool, shares [4]float64, finished bool) {
	for seat := range totals {
		totals[seat], shares[seat] = seat, 1
		if forfeits[seat] = random.Float64() < 0.03; forfeits[seat] {
			shares[seat] = random.Float64()
		} else if random.Float64() < 0.2 {
			shares[seat] -= float64(1+random.IntN(3)) / 56
		}
	}
	return totals, forfeits, shares, true
}
