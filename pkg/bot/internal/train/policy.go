package main

import (
	"math"

	"github.com/corazones-online/corazones/pkg/bot/internal/model"
	"github.com/corazones-online/corazones/pkg/engine"
)

// improvePolicy plays one hand, and studies one card of a pass and some of the plays.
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

	var room model.Options
	for table := model.NewTable(rules, direction.Exchange(dealt, passes)); !table.Settled(); {
		options := table.Options(&room)
		// Late plays are cheap to study, but they are also easier.
		if len(options) > 1 && t.rng.IntN(3) == 0 {
			t.study(&t.play, options, func(c engine.Card) float64 {
				trial := table
				trial.Advance(c)
				return t.result(rules, &trial, table.Turn())
			})
		}
		table.Advance(t.draw(&t.model.Play, options))
	}
}

func (t *trainer) studyPass(rules engine.Rules, direction engine.Direction, dealt, passes [4]engine.Cards) {
	var room model.Options
	begun := t.drawPass(rules, direction, dealt[engine.North], t.rng.IntN(3))
	t.study(&t.pass, model.PassOptions(&room, rules, direction, dealt[engine.North], begun), func(c engine.Card) float64 {
		passes[engine.North] = t.model.FinishPass(rules, direction, dealt[engine.North], begun|1<<c)
		trial := model.NewTable(rules, direction.Exchange(dealt, passes))
		return t.result(rules, &trial, engine.North)
	})
}

// study tries the options in the same deal, and takes a policy-gradient step
// towards those that did better than the policy's average.
func (t *trainer) study(l *learner, options []model.Option, try func(engine.Card) float64) {
	// An unlikely option is tried only now and then, and counts for more when it is.
	const rare = 0.05
	var (
		weights, values [13]float64
		tried           int
	)
	chances := l.weights.Chances(options)
	for i := range options {
		if chances[i] > rare*t.rng.Float64() {
			weights[i] = max(chances[i], rare)
			tried++
		}
	}
	if tried < 2 {
		return
	}
	var sum, total float64
	for i, o := range options {
		if weights[i] > 0 {
			values[i] = try(o.Card) - t.boldness*math.Log(chances[i])
			sum += weights[i] * values[i]
			total += weights[i]
		}
	}
	for i := range options {
		if weights[i] > 0 {
			l.nudge(&options[i], weights[i]*(values[i]-sum/total))
		}
	}
}

// result plays a hand out, and returns how many points fewer than the table's average a seat took.
func (t *trainer) result(rules engine.Rules, table *model.Table, seat engine.Seat) float64 {
	t.model.PlayOut(table)
	points, _, _ := rules.Score(table.Taken())
	return float64(points[0]+points[1]+points[2]+points[3])/4 - float64(points[seat])
}

func (t *trainer) draw(w *model.Weights, options []model.Option) engine.Card {
	if len(options) > 1 {
		chances, left := w.Chances(options), t.rng.Float64()
		for i, o := range options {
			if left -= chances[i]; left < 0 {
				return o.Card
			}
		}
	}
	return options[0].Card
}

func (t *trainer) drawPass(rules engine.Rules, direction engine.Direction, dealt engine.Cards, cards int) (passed engine.Cards) {
	var room model.Options
	for range cards {
		passed |= 1 << t.draw(&t.model.Pass, model.PassOptions(&room, rules, direction, dealt, passed))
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
