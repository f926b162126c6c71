package bots

import (
	"context"
	"sync"

	"github.com/corazones-online/corazones/pkg/bot"
	"github.com/corazones-online/corazones/pkg/engine"
	"github.com/corazones-online/corazones/services/table/internal/game"
)

// leastForFigures is the smallest budget whose chances are worth showing.
const leastForFigures = bot.DefaultPlayouts / 5

// Hint is the expert's choice, and the figures behind it. There are none if there was no choice,
// or if load left the expert too few playouts.
type Hint struct {
	Cards   engine.Cards
	Options []bot.Option
}

// Hint advises on a seat's open decision. A turn is searched once however often it is asked
// about, or one player could take the cores from every expert.
func (b *Bots) Hint(ctx context.Context, g *game.Game, at engine.Seat) Hint {
	view, expert := g.View(at), bot.Bot{Level: bot.Expert, Seed: g.Turn.Token}
	search := sync.OnceValue(func() (hint Hint) {
		b.think(context.WithoutCancel(ctx), expert, view, func(player bot.Bot) {
			if player.Playouts < leastForFigures {
				hint.Cards = choice(player, view)
				return
			}
			hint.Options = player.Weigh(view, 0)
			hint.Cards = hint.Options[0].Cards
		})
		return hint
	})
	if earlier, found, _ := b.hints.PeekOrAdd(g.Turn, search); found {
		return earlier()
	}
	return search()
}
