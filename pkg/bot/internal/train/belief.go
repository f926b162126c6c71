package main

import (
	"github.com/corazones-online/corazones/pkg/bot"
	"github.com/corazones-online/corazones/pkg/bot/internal/model"
	"github.com/corazones-online/corazones/pkg/engine"
)

// improveBelief plays part of a hand and has the seat on turn guess the hidden cards.
// Clues that point to the truth gain and those that point to the guesses lose, which
// on average is the gradient of the true deal's likelihood.
func (t *trainer) improveBelief() {
	game := t.playSome(t.rng.IntN(44))
	view := game.View(game.SpectatorView().Turn)
	var truth [4]engine.Cards
	for s := range engine.Seat(4) {
		truth[s] = game.View(s).Held
	}

	var dealer model.Dealer
	clues := model.Clues(nil, &view)
	dealer.Prepare(&t.model.Belief, &view, clues)
	const guesses = 8
	var guessed [4][52]float64
	for range guesses {
		for s, cards := range dealer.Deal(t.rng) {
			for c := range cards.All() {
				guessed[s][c] += 1.0 / guesses
			}
		}
	}
	for i := range clues {
		c := &clues[i]
		if miss := float64((truth[c.Seat] & (1 << c.Card)).Len()) - guessed[c.Seat][c.Card]; miss != 0 {
			t.belief.nudge(&c.Option, miss)
		}
	}
}

// playSome seats a mixed table, because the expert must read people and other
// programs and not only itself. A quarter of the seats are Medium, and the rest
// follow the policy with a random card now and then.
func (t *trainer) playSome(plays int) engine.Game {
	rules, dealt := t.randomRules(), model.DealAround(t.rng, engine.North, 0)
	game, err := engine.NewGameAt(rules, engine.Shuffle{}, engine.Position{HandNumber: 1 + t.rng.IntN(4), Deal: dealt})
	must(err)
	medium, mediumSeats := bot.Bot{Level: bot.Medium}, t.rng.IntN(16)&t.rng.IntN(16)

	var passes [4]engine.Cards
	for s := engine.North; game.Phase() == engine.Passing; s++ {
		if mediumSeats>>s&1 != 0 {
			passes[s] = medium.Pass(game.View(s))
		} else {
			passes[s] = t.drawPass(rules, game.Direction(), dealt[s], 3)
		}
		must(game.Pass(s, passes[s]))
	}

	var choice model.Choice
	table := model.AfterPass(rules, game.Direction(), dealt, passes)
	for range plays {
		seat, choices := table.Turn(), table.Legal()
		switch {
		case mediumSeats>>seat&1 != 0:
			choices = 1 << medium.Play(game.View(seat))
		case t.rng.IntN(10) != 0:
			table.Describe(&choice)
			chances := t.model.Chances(&choice)
			choices = table.Run(choice.Cards[t.draw(chances[:choice.Count])])
		}
		card := choices.Nth(t.rng.IntN(choices.Len()))
		must(game.Play(seat, card))
		table.Advance(card)
	}
	return game
}

// must stops on a refused move, which only a bug in the trainer can cause.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
