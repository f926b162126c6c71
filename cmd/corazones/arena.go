package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"runtime"
	"strings"
	"time"

	"github.com/corazones-online/corazones/internal/tools/arena"
	"github.com/corazones-online/corazones/pkg/engine"
)

type arenaCommand struct {
	First  string `arg:"" help:"A player: easy, medium, expert, expert:PLAYOUTS or exec:COMMAND."`
	Second string `arg:"" help:"The player to measure it against."`

	Hands    *int          `xor:"length" placeholder:"N" help:"Single hands to play, each from level scores (default 200)."`
	Games    *int          `xor:"length" placeholder:"N" help:"Whole games to play instead."`
	Seed     uint64        `default:"1" help:"Fixes the deals, and the moves of the built-in bots."`
	JSON     bool          `help:"Print the result as JSON."`
	Workers  int           `placeholder:"N" help:"Deals to play at once (default: one for each core)."`
	Patience time.Duration `default:"30s" help:"How long an exec: player may take over one answer."`

	Rules struct {
		TargetScore        int  `default:"50" help:"The total that ends a game, from 25 to 200."`
		QueenBreaksHearts  bool `help:"The queen of spades breaks hearts."`
		PointsOnFirstTrick bool `help:"Any card may be discarded on the first trick."`
		JackOfDiamonds     bool `help:"The jack of diamonds counts -10."`
		MoonSubtracts      bool `help:"A moon takes 26 from the shooter."`
		NoPassing          bool `help:"No cards are passed."`
		HandCount          int  `placeholder:"N" help:"Each game is this many hands, from 1 to 40, whatever the totals."`
	} `embed:"" group:"House rules"`
}

func (a *arenaCommand) Run(ctx context.Context, c *console) error {
	match, err := a.match()
	if err != nil {
		return exitError{err, usageStatus}
	}
	bar := progressBar{out: c.err, start: time.Now()}
	if isTerminal(c.err) {
		match.Progress = bar.draw
	}
	report, err := match.Run(ctx)
	bar.erase()
	switch {
	case err != nil:
		return err
	case a.JSON:
		return json.NewEncoder(c.out).Encode(report)
	default:
		_, err = fmt.Fprint(c.out, report)
		return err
	}
}

func (a *arenaCommand) match() (m arena.Match, err error) {
	const maxRounds, maxWorkers = 1_000_000_000, 1024
	m = arena.Match{
		Rules: engine.Rules(a.Rules), Rounds: *cmp.Or(a.Hands, a.Games, new(200)), WholeGames: a.Games != nil,
		Seed: a.Seed, Workers: cmp.Or(a.Workers, runtime.GOMAXPROCS(0)), Patience: a.Patience,
	}
	for i, text := range []string{a.First, a.Second} {
		if m.Players[i], err = arena.ParsePlayer(text); err != nil {
			return m, err
		}
	}
	switch {
	case m.Rounds < 1 || m.Rounds > maxRounds:
		return m, fmt.Errorf("--hands or --games is %d: give a number from 1 to %d", m.Rounds, maxRounds)
	case m.Workers < 1 || a.Workers > maxWorkers:
		return m, fmt.Errorf("--workers is %d: give a number from 1 to %d", m.Workers, maxWorkers)
	case m.Patience <= 0:
		return m, fmt.Errorf("--patience is %v: give a time such as 30s", m.Patience)
	}
	return m, m.Rules.Validate()
}

// progressBar keeps one line of a terminal up to date.
type progressBar struct {
	out          io.Writer
	start, drawn time.Time
}

func (p *progressBar) draw(done, total int) {
	const width = 30
	if time.Since(p.drawn) < 100*time.Millisecond {
		return
	}
	p.drawn = time.Now()
	share := float64(done) / float64(total)
	left := time.Duration(float64(time.Since(p.start)) * (1 - share) / share)
	fmt.Fprintf(p.out, "\r[%-*s] %d/%d, %v left\x1b[K", width, strings.Repeat("=", int(width*share)), done, total, left.Round(time.Second))
}

func (p *progressBar) erase() {
	if !p.drawn.IsZero() {
		fmt.Fprint(p.out, "\r\x1b[K")
	}
}
