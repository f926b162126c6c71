package bots

import (
	"context"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/pkg/bot"
	"github.com/corazones-online/corazones/pkg/engine"
)

func TestAnExpertSaysWhenLoadHasWeakenedIt(t *testing.T) {
	shuffle, err := engine.NewShuffle(engine.Seed{}, [4][]byte{})
	require.NoError(t, err)
	play := engine.NewGame(engine.Rules{}, shuffle)
	b := New(prometheus.NewRegistry())
	weakened := func(ctx context.Context, level bot.Level) bool {
		var cards engine.Cards
		view := play.View(engine.North)
		weakened := b.think(ctx, bot.Bot{Level: level}, view, func(player bot.Bot) { cards = choice(player, view) })
		require.Equal(t, 3, cards.Len())
		return weakened
	}
	require.False(t, weakened(t.Context(), bot.Expert))

	b.waiting.Add(int64(cap(b.cores)))
	require.True(t, weakened(t.Context(), bot.Expert), "others are waiting, so it searches less")

	for range cap(b.cores) {
		b.cores <- struct{}{}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	require.True(t, weakened(ctx, bot.Expert), "it got no core")
	require.False(t, weakened(ctx, bot.Easy))
}
