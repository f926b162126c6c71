package bots

import (
	"context"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/pkg/bot"
	"github.com/corazones-online/corazones/pkg/engine"
	"github.com/corazones-online/corazones/services/table/internal/game"
)

// Queue waits, for as long as it takes, until a move may be chosen. The caller calls leave once it has been, or if it
// is no longer needed.
//
// Only a repeatable expert waits here, since load must make it later and never weaker. They are served in order, and
// a game has one place at most. No more of them compete for the cores than there are cores, so however many queue,
// another expert waits for one of their searches at most.
func (b *Bots) Queue(ctx context.Context, g *game.Game, move *storedv1.LogEntry) (leave func(), err error) {
	if !g.Setup.GetRepeatableBots() || levelOf(g, move) != bot.Expert || g.View(engine.Seat(move.GetSeat())).Choices.Len() < 2 {
		return func() {}, nil
	}
	b.queued.Inc()
	defer b.queued.Dec()
	select {
	case b.admitted <- struct{}{}:
		return func() { <-b.admitted }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// repeat returns a choice that follows from the bot and the view alone.
func (b *Bots) repeat(player bot.Bot, view engine.View) engine.Cards {
	if player.Level == bot.Expert && view.Choices.Len() > 1 {
		b.cores <- struct{}{} // whoever has a core is searching, and so gives it back soon
		defer func() { <-b.cores }()
	}
	view.HasPassed = [4]bool{} // that depends on who was quicker
	return choice(player, view)
}
