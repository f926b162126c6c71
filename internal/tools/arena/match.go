// Package arena measures two Hearts players against each other in duplicate matches.
package arena

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/corazones-online/corazones/pkg/engine"
)

var errStopped = errors.New("the match was stopped before its end")

// Match is two copies of one player, seated opposite each other, against two of
// another. Every deal is played twice, with the players moved one seat round.
type Match struct {
	Players [2]Player
	Rules   engine.Rules
	// Rounds is how many hands or games to play. It is raised to an even number of
	// at least four, since an interval takes two deals.
	Rounds int
	// WholeGames makes a round a whole game, and not one hand from level scores.
	WholeGames bool
	// Seed fixes the deals and the bots' seeds. The result does not depend on Workers.
	Seed    uint64
	Workers int
	// Patience is how long a program may take over one answer.
	Patience time.Duration
	// Progress, if set, is called after each deal, by one goroutine at a time.
	Progress func(done, rounds int)
}

// Run plays the match. It stops at the first fault of a player, or when ctx ends.
func (m *Match) Run(ctx context.Context) (Report, error) {
	if err := m.Rules.Validate(); err != nil {
		return Report{}, err
	}
	var (
		deals = max(m.Rounds/2+m.Rounds%2, 2)
		next  atomic.Int64
		mu    sync.Mutex
		sum   tally
	)
	group, ctx := errgroup.WithContext(ctx)
	for range min(max(m.Workers, 1), deals) {
		group.Go(func() error {
			cpu, err := m.withSides(ctx, func(sides [2]Side) error {
				for deal := int(next.Add(1)); deal <= deals; deal = int(next.Add(1)) {
					result, err := m.playDeal(ctx, sides, deal)
					if err != nil {
						return err
					}
					mu.Lock()
					sum.add(result)
					if m.Progress != nil {
						m.Progress(2*sum.deals, 2*deals)
					}
					mu.Unlock()
				}
				return nil
			})
			mu.Lock()
			defer mu.Unlock()
			sum.cpu[0] += cpu[0]
			sum.cpu[1] += cpu[1]
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return Report{}, err
	}
	return sum.report(m), nil
}

// withSides starts both players for one worker, and returns the CPU time that they used.
func (m *Match) withSides(ctx context.Context, work func([2]Side) error) (cpu [2]time.Duration, err error) {
	var sides [2]Side
	for i, p := range m.Players {
		if sides[i], err = p.Start(ctx, m.Patience); err != nil {
			if ctx.Err() != nil {
				return cpu, errStopped
			}
			return cpu, fmt.Errorf("%v: %w", p, err)
		}
		defer func() { cpu[i] = sides[i].Stop() }()
	}
	return cpu, work(sides)
}

func (m *Match) playDeal(ctx context.Context, sides [2]Side, deal int) (result outcome, err error) {
	shuffle, err := engine.NewShuffle(sha256.Sum256(fmt.Appendf(nil, "deal %d %d", m.Seed, deal)), [4][]byte{})
	if err != nil {
		return result, err
	}
	start := engine.Position{HandNumber: 1, Deal: shuffle.Deal(1)}
	if !m.WholeGames {
		// Every direction of passing that the game has gets its turn.
		start.HandNumber += (deal - 1) % min(4, cmp.Or(m.Rules.HandCount, 4))
	}
	botSeed := sha256.Sum256(fmt.Appendf(nil, "bots %d %d", m.Seed, deal))

	for turned := range 2 {
		game, err := engine.NewGameAt(m.Rules, shuffle, start)
		if err != nil {
			return result, err
		}
		r := round{game: game, sides: sides, turned: turned, seed: binary.BigEndian.Uint64(botSeed[:]), outcome: &result}
		if seat, err := r.play(ctx, m.WholeGames); err != nil {
			if ctx.Err() != nil {
				return result, errStopped
			}
			return result, fmt.Errorf("%v, as %v in deal %d: %w", m.Players[r.sideOf(seat)], seat, deal, err)
		}
	}
	return result, nil
}
