package model

import (
	"math"

	"github.com/corazones-online/corazones/pkg/engine"
)

// PlayOut plays the hand by the policy until the score is settled.
func (m *Model) PlayOut(t *Table) {
	var choice Choice
	for !t.Settled() {
		if choices := t.distinct(); choices&(choices-1) == 0 {
			t.Advance(choices.Lowest())
		} else {
			t.Describe(&choice)
			t.Advance(m.favourite(&choice))
		}
	}
}

// RankPlays returns the different plays open to the seat whose turn it is.
func (m *Model) RankPlays(t *Table) []Move {
	var choice Choice
	t.Describe(&choice)
	moves, scores := make([]Move, choice.Count), m.scores(&choice)
	for i := range moves {
		moves[i] = Move{Cards: t.Run(choice.Cards[i]), Merit: int64(scores[i] * Unit / NetUnit)}
	}
	return moves
}

// scores returns how much the policy likes each card of a choice, in [NetUnit]s.
func (m *Model) scores(c *Choice) (scores [13]int) {
	var layer Row
	net := &m.Play[c.Situation]
	net.Layer(&layer, &c.Position)
	for i := range c.Count {
		scores[i] = net.Score(&layer, &c.Inputs[i])
	}
	return scores
}

// favourite returns the card that the policy likes best.
func (m *Model) favourite(c *Choice) engine.Card {
	// The card rides in the low bits, so that the maximum needs no branch.
	top, scores := -1<<30, m.scores(c)
	for i := range c.Count {
		top = max(top, scores[i]<<8|int(c.Cards[i]))
	}
	return engine.Card(top & 63)
}

// Chances returns how likely the policy is to play each card of a choice.
func (m *Model) Chances(c *Choice) (chances [13]float64) {
	if c.Count == 1 {
		return [13]float64{1}
	}
	scores, sum := m.scores(c), 0.0
	for i := range c.Count {
		chances[i] = math.Exp(float64(scores[i]-scores[0]) / NetUnit)
		sum += chances[i]
	}
	for i := range c.Count {
		chances[i] /= sum
	}
	return chances
}
