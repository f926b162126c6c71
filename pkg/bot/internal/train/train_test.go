package main

import (
	"io"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/corazones-online/corazones/pkg/bot/internal/model"
	"github.com/corazones-online/corazones/pkg/engine"
)

func TestALittleTrainingBeatsRandomPlay(t *testing.T) {
	t.Parallel()
	const hands = 500
	m, rng, points := train(600, 1, io.Discard), rand.New(rand.NewPCG(2, 0)), 0
	for range hands {
		table := model.NewTable(engine.Rules{}, model.DealAround(rng, engine.North, 0))
		for !table.Done() {
			choices := table.Legal()
			if table.Turn() == engine.North {
				moves := m.RankPlays(&table)
				best := moves[0]
				for _, move := range moves {
					if move.Merit > best.Merit {
						best = move
					}
				}
				choices = best.Cards
			}
			table.Advance(choices.Nth(rng.IntN(choices.Len())))
		}
		score, _, _ := engine.Rules{}.Score(table.Taken())
		points += score[engine.North]
	}
	assert.Less(t, float64(points)/hands, 4.0, "random play takes about 6.6 points a hand")
}

func TestTrainingRepeats(t *testing.T) {
	t.Parallel()
	first, second := train(20, 1, io.Discard), train(20, 1, io.Discard)
	if *first != *second {
		t.Error("one seed gave two models")
	}
}
