package rating

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

var undamped = [4][4]float64{{0, 1, 1, 1}, {1, 0, 1, 1}, {1, 1, 0, 1}, {1, 1, 1, 0}}

// placed returns the outcomes of a game that four people played to its end themselves.
func placed(places [4]int32) (outcomes [4]outcome) {
	for seat, place := range places {
		outcomes[seat] = outcome{place: place, finished: true, share: 1}
	}
	return outcomes
}

// The expected values are those of the npm package openskill 5.0.1 with bradleyTerryFull, our beta and
// tau, and a gamma of 1.
func TestRatingsMatchOpenskill(t *testing.T) {
	t.Parallel()
	newcomers := [4][2]float64{{1500, 150}, {1500, 150}, {1500, 150}, {1500, 150}}
	for _, c := range []struct {
		before [4][2]float64
		places [4]int32
		after  [4][2]float64
	}{
		{
			newcomers,
			[4]int32{1, 2, 3, 4},
			[4][2]float64{{1581.934676, 142.433270}, {1527.311559, 142.433270}, {1472.688441, 142.433270}, {1418.065324, 142.433270}},
		},
		{
			newcomers,
			[4]int32{1, 1, 3, 4},
			[4][2]float64{{1554.623117, 142.433270}, {1554.623117, 142.433270}, {1472.688441, 142.433270}, {1418.065324, 142.433270}},
		},
		{
			newcomers,
			[4]int32{1, 1, 1, 1},
			[4][2]float64{{1500.000000, 142.433270}, {1500.000000, 142.433270}, {1500.000000, 142.433270}, {1500.000000, 142.433270}},
		},
		{
			newcomers,
			[4]int32{3, 1, 3, 2},
			[4][2]float64{{1445.376883, 142.433270}, {1581.934676, 142.433270}, {1445.376883, 142.433270}, {1527.311559, 142.433270}},
		},
		{
			[4][2]float64{{1820, 90}, {1500, 150}, {1310, 140}, {1655, 60}},
			[4]int32{4, 2, 1, 3},
			[4][2]float64{{1775.991010, 88.584728}, {1540.361134, 142.494344}, {1415.175614, 134.614474}, {1648.712028, 59.690830}},
		},
		{
			[4][2]float64{{2400, 60}, {900, 75}, {1500, 150}, {1500, 65}},
			[4]int32{1, 2, 2, 4},
			[4][2]float64{{2401.776759, 60.076542}, {917.272442, 74.722101}, {1505.142637, 144.675316}, {1483.954050, 64.746946}},
		},
	} {
		var before [4]skill
		for seat, r := range c.before {
			before[seat] = skill{value: r[0], deviation: r[1]}
		}
		for seat, after := range rate(before, placed(c.places), undamped) {
			require.InDelta(t, c.after[seat][0], after.value, 1e-6, "seat %d of %v", seat, c)
			require.InDelta(t, c.after[seat][1], after.deviation, 1e-6, "seat %d of %v", seat, c)
		}
	}
}

func TestBetterResultsAndStrongerOpponentsGainMore(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		var before [4]skill
		for seat := range before {
			before[seat] = skill{value: 1500 + 400*random.NormFloat64(), deviation: 30 + 120*random.Float64()}
		}
		var values []float64 // north's, from last place to first
		for _, places := range [][4]int32{{4, 1, 2, 3}, {3, 1, 2, 3}, {3, 1, 2, 4}, {2, 1, 3, 4}, {1, 1, 3, 4}, {1, 2, 3, 4}} {
			values = append(values, rate(before, placed(places), undamped)[0].value)
		}
		require.IsIncreasing(t, values)
		require.Less(t, values[0], before[0].value)
		require.Greater(t, values[5], before[0].value)

		before[1+random.IntN(3)].value += 100
		require.Greater(t, rate(before, placed([4]int32{1, 2, 3, 4}), undamped)[0].value, values[5])
	}
}
