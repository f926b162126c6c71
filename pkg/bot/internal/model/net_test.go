package model_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/pkg/bot/internal/model"
)

// The net adds four units at once. This works them out one by one, with weights of every size.
func TestPackedNetAgreesWithPlainArithmetic(t *testing.T) {
	t.Parallel()
	rng, net := rand.New(rand.NewPCG(4, 0)), new(model.Net)
	weights := []func() int{
		func() int { return rng.IntN(255) - 127 },
		func() int { return rng.IntN(3) - 1 },
		func() int { return 127 },
		func() int { return -127 },
	}
	for trial := range 200 {
		var sums [model.Units]int
		row := func() model.Row {
			var plain [model.Units]int8
			for u := range plain {
				plain[u] = int8(weights[trial%len(weights)]())
				sums[u] += int(plain[u])
			}
			return model.Pack(&plain)
		}
		var c model.Choice
		for i := range c.Position {
			c.Position[i] = uint8(rng.Uint32())
			net.Position[i][c.Position[i]] = row()
		}
		for i := range c.Inputs[0] {
			c.Inputs[0][i] = uint8(rng.Uint32())
			net.Card[i][c.Inputs[0][i]] = row()
		}

		score, slopes := 0, [model.Units]float32{}
		for u, sum := range sums {
			sign := 1
			if u >= model.Units/2 {
				sign = -1
			}
			if sum >= 0 {
				score, slopes[u] = score+sign*sum, float32(sign)
			}
		}
		var layer model.Row
		net.Layer(&layer, &c.Position)
		require.Equal(t, score, net.Score(&layer, &c.Inputs[0]))
		require.Equal(t, slopes, net.Slopes(&layer, &c.Inputs[0]))
	}
}
