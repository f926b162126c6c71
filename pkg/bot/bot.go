// Package bot holds the computer players. A bot is given one seat's
// [engine.View] and nothing more, and keeps nothing between moves.
package bot

import (
	"math/rand/v2"

	"github.com/corazones-online/corazones/pkg/engine"
)

// DefaultPlayouts is the expert's budget when [Bot.Playouts] is zero.
const DefaultPlayouts = 1500

const (
	// passBudget is large because a pass has many close options, and the most luck still to come.
	passBudget = 6

	noCard engine.Card = 52
)

// Bot is a computer player. Its move follows from its fields and the view alone,
// so it can be repeated exactly, and one Bot can play at many tables at once.
type Bot struct {
	// Level is how well the bot plays. Anything but Easy and Expert plays as Medium.
	Level Level
	// Seed is the bot's only source of randomness.
	Seed uint64
	// Playouts is how many times the expert may play the hand out to choose one
	// card; a pass gets six times as many. Zero means DefaultPlayouts. Time grows in
	// proportion, and even a budget of 1 gives a sound move.
	Playouts int
}

// Pass returns three of the view's choices, or no cards if the seat has no pass to make.
func (b Bot) Pass(v engine.View) engine.Cards {
	switch {
	case v.Phase != engine.Passing || v.Choices == 0:
		return 0
	case b.Level == Easy:
		return easyPass(&v)
	case b.Level == Expert:
		return passSearch(&v, b.random(&v)).rank(passBudget * b.budget())[0].Cards
	default:
		return mediumPass(&v)
	}
}

// Play returns one of the view's choices. If the seat has no card to play, the
// result is one that the engine refuses.
func (b Bot) Play(v engine.View) engine.Card {
	switch {
	case v.Phase != engine.Playing || v.Choices == 0:
		return noCard
	case v.Choices.Len() == 1:
		return v.Choices.Lowest()
	case b.Level == Easy:
		return easyPlay(&v, b.random(&v))
	case b.Level == Expert:
		return playSearch(&v, b.random(&v)).rank(b.budget())[0].Cards.Highest()
	default:
		return mediumPlay(&v)
	}
}

func (b Bot) budget() int {
	if b.Playouts <= 0 {
		return DefaultPlayouts
	}
	return b.Playouts
}

// random differs from move to move, so that one seed serves a whole game.
func (b Bot) random(v *engine.View) *rand.Rand {
	return rand.New(rand.NewPCG(b.Seed, uint64(v.Held)))
}

// best returns the card with the highest score, and the lowest card among equals.
func best(cards engine.Cards, score func(engine.Card) int) engine.Card {
	choice := cards.Lowest()
	top := score(choice)
	for c := range cards.All() {
		if s := score(c); s > top {
			choice, top = c, s
		}
	}
	return choice
}
