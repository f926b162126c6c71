package main

import (
	"math"

	"github.com/corazones-online/corazones/pkg/bot/internal/model"
)

// learner runs AdaGrad on exact weights and keeps the rounded ones in step, so
// that self-play is played by the very model that ships.
type learner struct {
	weights *model.Weights
	rate    float64
	exact   [model.Classes][model.Features][256]struct{ weight, squares float32 }
}

// nudge moves an option's score in the direction of the gradient.
func (l *learner) nudge(o *model.Option, gradient float64) {
	// The floor keeps a rare feature from jumping on its first few noisy results.
	const floor, limit = 20, 127.0 / model.Unit
	for i, value := range o.Features {
		e := &l.exact[o.Class][i][value]
		e.squares += float32(gradient * gradient)
		e.weight = min(max(e.weight+float32(l.rate*gradient/math.Sqrt(float64(e.squares+floor))), -limit), limit)
		l.weights[o.Class][i][value] = int8(math.RoundToEven(float64(e.weight * model.Unit)))
	}
}
