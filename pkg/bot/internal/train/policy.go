package main

import (
	"math"

	"github.com/corazones-online/corazones/pkg/bot/internal/model"
	"github.com/corazones-online/corazones/pkg/engine"
)

// improvePolicy plays one hand, and studies one card of a pass and half of the plays. All four seats
// learn, so each way to shoot the moon meets players who are learning to stop it.
func (t *trainer) improvePolicy() {
	rules, direction := t.randomRules(), engine.Direction(t.rng.IntN(4))
	dealt := model.DealAround(t.rng, engine.North, 0)
	var passes [4]engine.Cards
	if direction != engine.Hold {
		for s := range passes {
			passes[s] = t.drawPass(rules, direction, dealt[s], 3)
		}
		t.studyPass(rules, direction, dealt, passes)
	}

	var choice model.Choice
	for table := model.AfterPass(rules, direction, dealt, passes); !table.Settled(); {
		table.Describe(&choice)
		chances := t.model.Chances(&choice)
		if choice.Count > 1 && t.rng.IntN(2) == 0 {
			gradients := t.study(chances[:choice.Count], func(i int) float64 {
				trial := table
				trial.Advance(choice.Cards[i])
				return t.result(rules, &trial, table.Turn())
			})
			t.play[choice.Situation].nudge(&choice, &gradients)
		}
		table.Advance(choice.Cards[t.draw(chances[:choice.Count])])
	}
}

func (t *trainer) studyPass(rules engine.Rules, direction engine.Direction, dealt, passes [4]engine.Cards) {
	var room model.Options
	begun := t.drawPass(rules, direction, dealt[engine.North], t.rng.IntN(3))
	options := model.PassOptions(&room, rules, direction, dealt[engine.North], begun)
	chances := t.model.Pass.Chances(options)
	gradients := t.study(chances[:len(options)], func(i int) float64 {
		passes[engine.North] = t.model.FinishPass(rules, direction, dealt[engine.North], begun|1<<options[i].Card)
		trial := model.AfterPass(rules, direction, dealt, passes)
		return t.result(rules, &trial, engine.North)
	})
	for i := range options {
		if gradients[i] != 0 {
			t.pass.nudge(&options[i], gradients[i])
		}
	}
}

// study tries the options in the same deal, and returns the policy's gradient, which points
// towards those that did better than its average.
func (t *trainer) study(chances []float64, try func(option int) float64) (gradients [13]float64) {
	// An unlikely option is tried only now and then, and counts for more when it is.
	const rare = 0.05
	var (
		weights, values [13]float64
		tried           int
	)
	for i := range chances {
		if chances[i] > rare*t.rng.Float64() {
			weights[i] = max(chances[i], rare)
			tried++
		}
	}
	if tried < 2 {
		return gradients
	}
	var sum, total float64
	for i := range chances {
		if weights[i] > 0 {
			values[i] = try(i) - t.boldness*math.Log(chances[i])
			sum += weights[i] * values[i]
			total += weights[i]
		}
	}
	for i := range chances {
		gradients[i] = weights[i] * (values[i] - sum/total)
	}
	return gradients
}

// result plays a hand out, and returns how many points fewer than the table's average a seat took.
func (t *trainer) result(rules engine.Rules, table *model.Table, seat engine.Seat) float64 {
	t.model.PlayOut(table)
	points, _, _ := rules.Score(table.Taken())
	return float64(points[0]+points[1]+points[2]+points[3])/4 - float64(points[seat])
}

func (t *trainer) draw(chances []float64) (option int) {
	left := t.rng.Float64()
	for i, chance := range chances {
		if left -= chance; left < 0 {
			return i
		}
	}
	return 0
}

func (t *trainer) drawPass(rules engine.Rules, direction engine.Direction, dealt engine.Cards, cards int) (passed engine.Cards) {
	var room model.Options
	for range cards {
		options := model.PassOptions(&room, rules, direction, dealt, passed)
		chances := t.model.Pass.Chances(options)
		passed |= 1 << options[t.draw(chances[:len(options)])].Card
	}
	return passed
}

func (t *trainer) randomRules() engine.Rules {
	return engine.Rules{
		JackOfDiamonds:     t.rng.IntN(6) == 0,
		QueenBreaksHearts:  t.rng.IntN(8) == 0,
		PointsOnFirstTrick: t.rng.IntN(16) == 0,
	}
}
