package table

import (
	"context"
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"time"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/pkg/bot"
	"github.com/corazones-online/corazones/pkg/engine"
)

// thinkingWait is how long an expert waits for a core before it plays by the medium bot's rules instead.
const thinkingWait = botLease / 2

// bots chooses cards for computer players, and for people who are absent. Experts search, so they take
// turns on at most half of the cores, and search less the more of them are waiting.
type bots struct {
	cores   chan struct{}
	waiting atomic.Int64
	metrics *metrics
}

func newBots(m *metrics) *bots {
	return &bots{cores: make(chan struct{}, max(1, runtime.GOMAXPROCS(0)/2)), metrics: m}
}

// choose fills in the cards of an entry, if it is a pass or a play.
func (b *bots) choose(ctx context.Context, g *game, move *storedv1.LogEntry) {
	if act := move.GetAct(); act != storedv1.Act_ACT_PASS && act != storedv1.Act_ACT_PLAY {
		return
	}
	level := bot.Level(g.setup.GetPlayers()[move.GetSeat()].GetBotLevel())
	if level < bot.Easy || level > bot.Expert {
		level = bot.Medium
	}
	// The seed has nothing to do with the deal's, so a bot's choices betray nothing of it.
	move.Cards = uint64(b.think(ctx, bot.Bot{Level: level, Seed: rand.Uint64()}, g.play.View(engine.Seat(move.GetSeat()))))
}

func (b *bots) think(ctx context.Context, player bot.Bot, view engine.View) engine.Cards {
	if view.Choices.Len() == 1 {
		return view.Choices
	}
	if player.Level == bot.Expert {
		if b.takeCore(ctx) {
			defer func() { <-b.cores }()
			player.Playouts = max(1, bot.DefaultPlayouts/int(1+b.waiting.Load()/int64(cap(b.cores))))
		} else {
			player.Level = bot.Medium
		}
		b.metrics.botBudget.Observe(float64(player.Playouts) / bot.DefaultPlayouts)
	}
	if view.Phase == engine.Passing {
		return player.Pass(view)
	}
	return engine.CardsOf(player.Play(view))
}

func (b *bots) takeCore(ctx context.Context) bool {
	b.waiting.Add(1)
	defer b.waiting.Add(-1)
	select {
	case b.cores <- struct{}{}:
		return true
	case <-time.After(thinkingWait):
	case <-ctx.Done():
	}
	return false
}
