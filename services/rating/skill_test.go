package rating

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

var undamped = [4][4]float64{{0, 1, 1, 1}, {1, 0, 1, 1}, {1, 1, 0, 1}, {1, 1, 1, 0}}

// The expected values are those of the npm package openskill 5.0.1 with bradleyTerryFull and its
// defaults, times 60.
func TestRatingsMatchOpenskill(t *testing.T) {
	t.Parallel()
	newcomers := [4][2]float64{{1500, 500}, {1500, 500}, {1500, 500}, {1500, 500}}
	for _, c := range []struct {
		before [4][2]float64
		places [4]int32
		after  [4][2]float64
	}{
		{
			newcomers,
			[4]int32{1, 2, 3, 4},
			[4][2]float64{{1974.370109, 450.094066}, {1658.123370, 450.094066}, {1341.876630, 450.094066}, {1025.629891, 450.094066}},
		},
		{
			newcomers,
			[4]int32{1, 1, 3, 4},
			[4][2]float64{{1816.246739, 450.094066}, {1816.246739, 450.094066}, {1341.876630, 450.094066}, {1025.629891, 450.094066}},
		},
		{
			newcomers,
			[4]int32{1, 1, 1, 1},
			[4][2]float64{{1500, 450.094066}, {1500, 450.094066}, {1500, 450.094066}, {1500, 450.094066}},
		},
		{
			newcomers,
			[4]int32{3, 1, 3, 2},
			[4][2]float64{{1183.753261, 450.094066}, {1974.370109, 450.094066}, {1183.753261, 450.094066}, {1658.123370, 450.094066}},
		},
		{
			[4][2]float64{{1820, 90}, {1500, 500}, {1310, 140}, {1655, 260}},
			[4]int32{4, 2, 1, 3},
			[4][2]float64{{1784.705454, 89.924466}, {1733.857767, 402.735202}, {1396.385515, 138.923969}, {1587.834637, 246.540353}},
		},
		{
			[4][2]float64{{2400, 60}, {900, 75}, {1500, 500}, {1500, 65}},
			[4]int32{1, 2, 2, 4},
			[4][2]float64{{2402.046513, 60.191747}, {914.683436, 75.103667}, {1535.149262, 411.809634}, {1485.958100, 65.144012}},
		},
	} {
		var before [4]skill
		for seat, r := range c.before {
			before[seat] = skill{value: r[0], deviation: r[1]}
		}
		for seat, after := range rate(before, c.places, undamped) {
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
			before[seat] = skill{value: 1500 + 400*random.NormFloat64(), deviation: 50 + 450*random.Float64()}
		}
		var values []float64 // north's, from last place to first
		for _, places := range [][4]int32{{4, 1, 2, 3}, {3, 1, 2, 3}, {3, 1, 2, 4}, {2, 1, 3, 4}, {1, 1, 3, 4}, {1, 2, 3, 4}} {
			values = append(values, rate(before, places, undamped)[0].value)
		}
		require.IsIncreasing(t, values)
		require.Less(t, values[0], before[0].value)
		require.Greater(t, values[5], before[0].value)

		before[1+random.IntN(3)].value += 100
		require.Greater(t, rate(before, [4]int32{1, 2, 3, 4}, undamped)[0].value, values[5])
	}
}
