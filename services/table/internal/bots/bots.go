// Package bots chooses cards for computer players, for people who are absent, and for hints.
package bots

import (
	"context"
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/pkg/bot"
	"github.com/corazones-online/corazones/pkg/engine"
	"github.com/corazones-online/corazones/services/table/internal/game"
)

const (
	// coreWait is how long an expert waits for a core before it plays by the medium bot's rules instead.
	coreWait  = game.BotLease / 2
	keptHints = 10_000
)

// Bots shares out the cores. Experts search, so they take turns on at most half of them, and search less the more
// of them are waiting.
type Bots struct {
	cores    chan struct{}
	waiting  atomic.Int64
	admitted chan struct{} // the repeatable experts that have left the queue
	queued   prometheus.Gauge
	hints    *lru.Cache[game.Position, func() Hint] // by turn
	budget   prometheus.Histogram
}

// New returns the bots of one replica.
func New(metrics prometheus.Registerer) *Bots {
	hints, _ := lru.New[game.Position, func() Hint](keptHints) // only a size below one fails
	cores := max(1, runtime.GOMAXPROCS(0)/2)
	return &Bots{
		cores:    make(chan struct{}, cores),
		admitted: make(chan struct{}, cores),
		queued: promauto.With(metrics).NewGauge(prometheus.GaugeOpts{
			Name: "corazones_table_experts_queued", Help: "Expert bots that wait for a core because they may not search less, as in the daily deal.",
		}),
		hints: hints,
		budget: promauto.With(metrics).NewHistogram(prometheus.HistogramOpts{
			Name: "corazones_table_expert_budget_ratio", Help: "The share of its full search that an expert bot's move was given.",
			Buckets: []float64{0, .1, .25, .5, .99},
		}),
	}
}

// Choose fills in the cards of an entry, if it is a pass or a play.
func (b *Bots) Choose(ctx context.Context, g *game.Game, move *storedv1.LogEntry) {
	if act := move.GetAct(); act != storedv1.Act_ACT_PASS && act != storedv1.Act_ACT_PLAY {
		return
	}
	level, view := levelOf(g, move), g.View(engine.Seat(move.GetSeat()))
	if g.Setup.GetRepeatableBots() {
		move.Cards = uint64(b.repeat(bot.Bot{Level: level, Seed: g.BotSeed()}, view))
		return
	}
	// The seed has nothing to do with the deal's, so a bot's choices betray nothing of it.
	move.Weakened = b.think(ctx, bot.Bot{Level: level, Seed: rand.Uint64()}, view, func(player bot.Bot) {
		move.Cards = uint64(choice(player, view))
	})
}

// levelOf returns the level of the bot that makes a move. A person's stand-in is medium.
func levelOf(g *game.Game, move *storedv1.LogEntry) bot.Level {
	if level := bot.Level(g.Players()[move.GetSeat()].GetBotLevel()); level >= bot.Easy && level <= bot.Expert {
		return level
	}
	return bot.Medium
}

// think calls decide with the player, or with a weaker one if load calls for that, and says which it was.
func (b *Bots) think(ctx context.Context, player bot.Bot, view engine.View, decide func(bot.Bot)) (weakened bool) {
	if player.Level == bot.Expert && view.Choices.Len() > 1 {
		if b.takeCore(ctx) {
			defer func() { <-b.cores }()
			player.Playouts = max(1, bot.DefaultPlayouts/int(1+b.waiting.Load()/int64(cap(b.cores))))
		} else {
			player.Level = bot.Medium
		}
		weakened = player.Playouts < bot.DefaultPlayouts
		b.budget.Observe(float64(player.Playouts) / bot.DefaultPlayouts)
	}
	decide(player)
	return weakened
}

func choice(player bot.Bot, view engine.View) engine.Cards {
	if view.Phase == engine.Passing {
		return player.Pass(view)
	}
	return engine.CardsOf(player.Play(view))
}

func (b *Bots) takeCore(ctx context.Context) bool {
	b.waiting.Add(1)
	defer b.waiting.Add(-1)
	select {
	case b.cores <- struct{}{}:
		return true
	case <-time.After(coreWait):
	case <-ctx.Done():
	}
	return false
}
