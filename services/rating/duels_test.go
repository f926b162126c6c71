package rating

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/pkg/engine"
)

// ended returns the outcomes of a game with these totals and forfeits.
func ended(totals [4]int, forfeits [4]bool, shares [4]float64, finished bool) (outcomes [4]outcome) {
	for seat, place := range engine.Places(totals, forfeits) {
		outcomes[seat] = outcome{place: int32(place), forfeited: forfeits[seat], finished: finished && !forfeits[seat], share: shares[seat]}
	}
	return outcomes
}

func TestNoWayOfLeavingDoesBetterThanStayingToLose(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 4))
	for range 5000 {
		var before [4]skill
		var forfeits [4]bool
		shares := [4]float64{1, 1, 1, 1}
		for seat := range before {
			before[seat] = skill{value: 1500 + 400*random.NormFloat64(), deviation: 30 + 120*random.Float64()}
			if forfeits[seat] = seat > 0 && random.IntN(3) == 0; forfeits[seat] {
				shares[seat] = random.Float64()
			}
		}
		totals := [4]int{60, random.IntN(50), random.IntN(50), random.IntN(50)}
		stayed := rate(before, ended(totals, forfeits, shares, true), undamped)[0].value

		// North may leave as the last person only if the rest have forfeited.
		forfeits[0], shares[0] = slices.Contains(forfeits[1:], false), random.Float64()
		for _, finished := range []bool{forfeits[0], false} {
			require.LessOrEqual(t, rate(before, ended(totals, forfeits, shares, finished), undamped)[0].value, stayed)
		}
	}
}

func TestWalkoversDoNotMakeAPairsLaterGamesCountForLess(t *testing.T) {
	t.Parallel()
	var m meeting
	for range 10 {
		require.InDelta(t, 1, m.meet(outcome{finished: true, share: 1}, outcome{forfeited: true}, 0), 0)
	}
	require.False(t, m.counted)
}
