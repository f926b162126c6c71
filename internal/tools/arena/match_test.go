package arena_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/tools/arena"
)

func match(t *testing.T, first, second string, rounds int) *arena.Match {
	t.Helper()
	m := &arena.Match{Rounds: rounds, Seed: 1, Workers: 2, Patience: time.Minute}
	for i, text := range []string{first, second} {
		var err error
		m.Players[i], err = arena.ParsePlayer(text)
		require.NoError(t, err)
	}
	return m
}

// result runs a match and leaves out the only figure that may vary.
func result(t *testing.T, m *arena.Match) arena.Report {
	t.Helper()
	r, err := m.Run(t.Context())
	require.NoError(t, err)
	r.Players[0].CPUMillisPerMove, r.Players[1].CPUMillisPerMove = 0, 0
	return r
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	t.Parallel()
	for _, m := range []*arena.Match{match(t, "medium", "easy", 400), match(t, "expert:1", "medium", 500)} {
		r := result(t, m)
		assert.Less(t, r.Difference+r.Interval, -1.0, "%v", r)
		assert.InDelta(t, r.Players[0].PointsPerHand-r.Players[1].PointsPerHand, r.Difference, 1e-9)
		assert.InDelta(t, 1, r.Players[0].WinShare+r.Players[1].WinShare, 1e-9)
		assert.InDelta(t, 1, r.Players[0].AheadShare+r.Players[1].AheadShare, 1e-9)
		assert.Greater(t, r.Players[0].WinShare, 0.5)
		assert.Greater(t, r.Players[0].AheadShare, 0.5)

		moons := float64(r.Players[0].Moons + r.Players[1].Moons)
		assert.InDelta(t, 13+26*moons/float64(r.Hands), r.Players[0].PointsPerHand+r.Players[1].PointsPerHand, 1e-9,
			"a hand holds 26 points, or 78 with a moon")
	}
}

func TestMoonsAreSetApart(t *testing.T) {
	t.Parallel()
	for _, wholeGames := range []bool{false, true} {
		m := match(t, "expert:1", "easy", 100)
		if wholeGames {
			m.Rounds, m.WholeGames = 20, true
		}
		r := result(t, m)
		first, second, rest := r.Players[0], r.Players[1], r.WithoutMoons
		require.Greater(t, first.Moons, second.Moons)
		assert.Equal(t, r.Hands-first.Moons-second.Moons, rest.Hands)
		assert.InDelta(t, float64(first.Moons)/float64(r.Hands), first.MoonShare, 1e-9)
		assert.Positive(t, first.MoonInterval)
		assert.Positive(t, rest.Interval)
		assert.InDelta(t, r.Difference*float64(r.Hands), rest.Difference*float64(rest.Hands)-13*float64(first.Moons-second.Moons), 1e-6,
			"a moon costs the shooter's two seats 13 each on average, and the others 26")

		assert.Contains(t, r.String(), fmt.Sprintf(" %.1f%% ± %.1f ", 100*first.MoonShare, 100*first.MoonInterval))
		assert.Contains(t, r.String(), fmt.Sprintf("Without moons %+.2f ± %.2f points a hand (%d hands)", rest.Difference, rest.Interval, rest.Hands))
	}
}

func TestDuplicateDealsCancelLuck(t *testing.T) {
	t.Parallel()
	m := match(t, "easy", "easy", 21)
	m.WholeGames = true
	r := result(t, m)
	assert.Equal(t, 22, r.Games)
	assert.Greater(t, r.Hands, 2*r.Games)
	assert.Zero(t, r.Difference)
	assert.Zero(t, r.Interval)
}

func TestAGameMayBeSoManyHands(t *testing.T) {
	t.Parallel()
	m := match(t, "easy", "medium", 8)
	m.Rules.HandCount = 2
	assert.Equal(t, 8, result(t, m).Hands, "no single hand is a third or a fourth")
	m.Rules.HandCount, m.WholeGames = 12, true
	assert.Equal(t, 8*12, result(t, m).Hands, "the target ends none of them")
}

func TestResultFollowsFromTheSeedAlone(t *testing.T) {
	t.Parallel()
	m := match(t, "expert:10", "easy", 20)
	first := result(t, m)

	done := 0
	m.Workers, m.Progress = 5, func(n, _ int) { done = n }
	assert.Equal(t, first, result(t, m))
	assert.Equal(t, 20, done)

	m.Seed++
	assert.NotEqual(t, first.Players, result(t, m).Players)
}

func TestIntervalCoversTheTruth(t *testing.T) {
	t.Parallel()
	const matches = 150
	m := match(t, "medium", "easy", 12)
	var reports []arena.Report
	truth := 0.0
	for m.Seed = range uint64(matches) {
		r := result(t, m)
		reports, truth = append(reports, r), truth+r.Difference/matches
	}
	covered := 0
	for _, r := range reports {
		if r.Difference-r.Interval <= truth && truth <= r.Difference+r.Interval {
			covered++
		}
	}
	assert.InDelta(t, 0.95*matches, covered, 0.04*matches)
}
