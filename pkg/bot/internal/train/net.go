package main

import (
	"math"
	"math/rand/v2"

	"github.com/corazones-online/corazones/pkg/bot/internal/model"
)

const (
	// firstSpread is the standard deviation of a row's first weights.
	firstSpread = 0.025
	// memory is about how many of a row's latest gradients set the size of its steps.
	memory = 20_000
)

// netLearner is to a net what a learner is to a table of weights.
type netLearner struct {
	net      *model.Net
	rate     float64
	rng      *rand.Rand
	position [model.PositionInputs][256]exactRow
	card     [model.CardInputs][256]exactRow
}

type exactRow struct {
	weights [model.Units]float32
	squares float64
}

// nudge moves the score of each card in the direction of its gradient.
func (l *netLearner) nudge(c *model.Choice, gradients *[13]float64) {
	var (
		layer   model.Row
		shared  [model.Units]float32
		slopes  [13][model.Units]float32
		squares float64
	)
	l.net.Layer(&layer, &c.Position)
	for i, gradient := range gradients[:c.Count] {
		if gradient != 0 {
			slopes[i] = l.net.Slopes(&layer, &c.Inputs[i])
			for u := range shared {
				slopes[i][u] *= float32(gradient)
				shared[u] += slopes[i][u]
			}
			squares += gradient * gradient
		}
	}
	if squares == 0 {
		return
	}
	for i, gradient := range gradients[:c.Count] {
		if gradient != 0 {
			for input, value := range c.Inputs[i] {
				l.net.Card[input][value] = l.step(&l.card[input][value], &slopes[i], gradient*gradient)
			}
		}
	}
	for input, value := range c.Position {
		l.net.Position[input][value] = l.step(&l.position[input][value], &shared, squares/2)
	}
}

// step follows a gradient, and returns the row as the net holds it.
func (l *netLearner) step(r *exactRow, gradient *[model.Units]float32, square float64) model.Row {
	if r.squares == 0 {
		r.squares = 100 // so that a rare input does not jump on its first few noisy results
		// Units must start apart, or they would all learn the same. A row that is never used stays empty.
		for u := range r.weights {
			r.weights[u] = float32(l.rng.NormFloat64() * firstSpread * model.NetUnit)
		}
	}
	r.squares += square - r.squares/memory
	size := float32(l.rate * model.NetUnit / math.Sqrt(r.squares))
	var rounded [model.Units]int8
	for u := range r.weights {
		r.weights[u] += size * gradient[u]
		// The offset makes the conversion round to the nearest, which is much quicker than math.Round.
		rounded[u] = int8(min(max(int(r.weights[u]+1024.5)-1024, -127), 127))
	}
	return model.Pack(&rounded)
}
