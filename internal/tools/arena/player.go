package arena

import (
	"context"
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/corazones-online/corazones/pkg/bot"
	"github.com/corazones-online/corazones/pkg/engine"
)

// Player is one of our bots, or a program that speaks the line protocol.
type Player struct {
	name    string
	bot     bot.Bot
	command string
}

// ParsePlayer reads a level, "expert:PLAYOUTS" or "exec:COMMAND".
func ParsePlayer(text string) (Player, error) {
	text = strings.TrimSpace(text)
	kind, detail, detailed := strings.Cut(text, ":")
	if strings.EqualFold(kind, "exec") && strings.TrimSpace(detail) != "" {
		if strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }) {
			text = strconv.Quote(text)
		}
		return Player{name: text, command: detail}, nil
	}
	level, err := bot.ParseLevel(kind)
	if err == nil && !detailed {
		return Player{name: level.String(), bot: bot.Bot{Level: level}}, nil
	}
	const maxPlayouts = 1_000_000 // a few seconds a move
	if n, err := strconv.Atoi(detail); err == nil && level == bot.Expert && n >= 1 && n <= maxPlayouts {
		return Player{name: fmt.Sprintf("%v:%d", level, n), bot: bot.Bot{Level: level, Playouts: n}}, nil
	}
	return Player{}, fmt.Errorf("%.60q is not a player: use easy, medium, expert, expert:PLAYOUTS (1 to %d) or exec:COMMAND",
		text, maxPlayouts)
}

// String returns the player's name, which is safe to print.
func (p Player) String() string { return p.name }

// Side is a player at work for one goroutine.
type Side interface {
	// Choose returns three cards to pass or one to play.
	Choose(v engine.View, seed uint64) (engine.Cards, error)
	// Stop ends the side, and returns the CPU time that it has used.
	Stop() time.Duration
}

// Start puts the player to work until Stop, or until ctx ends. A program has patience for each answer.
func (p Player) Start(ctx context.Context, patience time.Duration) (Side, error) {
	if p.command != "" {
		return startProgram(ctx, p.command, patience)
	}
	runtime.LockOSThread() // so that the thread's clock times this bot alone
	return &builtIn{bot: p.bot}, nil
}

type builtIn struct {
	bot bot.Bot
	cpu time.Duration
}

func (b *builtIn) Choose(v engine.View, seed uint64) (engine.Cards, error) {
	start := threadTime()
	defer func() { b.cpu += threadTime() - start }()
	b.bot.Seed = seed
	if v.Phase == engine.Passing {
		return b.bot.Pass(v), nil
	}
	return engine.CardsOf(b.bot.Play(v)), nil
}

func (b *builtIn) Stop() time.Duration {
	runtime.UnlockOSThread()
	return b.cpu
}
