//go:build linux

package chaos

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"path"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/corazones-online/corazones/internal/testkit/rig"
)

var (
	seed  = flag.Uint64("seed", 1, "chooses the order, the targets and the lengths of the faults")
	games = flag.Int("games", 1000, "the fewest games that the long run plays")
)

// plan is one world's share of a run.
type plan struct {
	faults         []fault
	parties, games int
}

func TestGamesSurviveFaults(t *testing.T) {
	t.Parallel()
	anywhere := append(roleFaults(), rollingRestart, lostReplies, cutSubscriptions)
	for i, form := range []struct {
		name  string
		start func(*rig.Rig, rig.RedisOptions) *rig.Redis
		// The long run has each of own three times, and each of anywhere twice.
		short, own []fault
	}{
		{
			"standalone", (*rig.Rig).Redis,
			append([]fault{redisRestart, redisPowerCut, postgresDown}, anywhere...),
			[]fault{redisRestart, redisPowerCut, redisPowerCut},
		},
		{"replicated", (*rig.Rig).Replicated, []fault{redisSwitchover, postgresSwitchover}, []fault{redisSwitchover, postgresSwitchover}},
		{"sentinel", (*rig.Rig).Sentinel, []fault{primaryDeath, cutSubscriptions}, []fault{primaryDeath, primaryFreeze, sentinelSwitchover}},
		{
			"cluster", (*rig.Rig).Cluster,
			[]fault{primaryDeath, slotMove, cutSubscriptions, redisSwitchover},
			[]fault{primaryDeath, primaryFreeze, slotMove, redisSwitchover},
		},
	} {
		t.Run(form.name, func(t *testing.T) {
			t.Parallel()
			p := plan{form.short, 4, 4}
			if *rig.Long {
				p = plan{slices.Concat(slices.Repeat(form.own, 3), anywhere, anywhere, []fault{postgresDown}), 16, (*games + 3) / 4}
			}
			newWorld(t, form.start, p.parties, 4**seed+uint64(i)).endure(p)
		})
	}
}

// endure has the parties play until the faults are over and there have been enough games.
func (w *world) endure(p plan) {
	var (
		mu       sync.Mutex
		verdicts []*verdict
		finished atomic.Int64
		calm     atomic.Bool
		playing  sync.WaitGroup
	)
	ctx, cancel := context.WithCancel(w.t.Context())
	defer playing.Wait()
	defer cancel()
	for _, party := range w.parties {
		playing.Go(func() {
			for !calm.Load() || finished.Load() < int64(p.games) {
				h, err := party.play(ctx)
				if ctx.Err() != nil {
					return
				}
				v := check(h)
				if err != nil {
					v.fail(refusalsAreDue, "%v", err)
				}
				if len(v.userIDs) > 0 {
					finished.Add(1)
				}
				mu.Lock()
				verdicts = append(verdicts, v)
				mu.Unlock()
				if w.report(v.violations); err != nil {
					return
				}
			}
		})
	}

	w.random.Shuffle(len(p.faults), func(i, j int) { p.faults[i], p.faults[j] = p.faults[j], p.faults[i] })
	for _, f := range p.faults {
		w.awaitPlay()
		w.t.Logf("%s %s: %s, after %d games", time.Now().Format("15:04:05.000"), path.Base(w.t.Name()), f.name, finished.Load())
		f.strike(w)
		for _, s := range w.roles.All() {
			s.WaitReady() // no fault may end a process that it did not strike
		}
	}
	calm.Store(true)
	playing.Wait()
	w.report(checkRatings(verdicts, w.readLedger(w.t, verdicts)))
	w.t.Log(summary(len(p.faults), len(w.failures), verdicts))
}

// awaitPlay waits for a few moves a table, so that each fault strikes games in play.
func (w *world) awaitPlay() {
	goal := w.acknowledged.Load() + int64(10*len(w.parties))
	w.rig.Await("play to go on", func() error {
		if w.acknowledged.Load() < goal {
			return errors.New("the games have stopped")
		}
		return nil
	})
}

// report shows the first few violations: the rest tend to follow from those.
func (w *world) report(violations []violation) {
	for _, v := range violations[:min(len(violations), 5)] {
		w.t.Errorf("%s broken: %s\n%s", time.Now().Format("15:04:05.000"), v.broken, v.detail)
	}
}

func summary(faults, failures int, verdicts []*verdict) string {
	var played, rated, moves, lost, rewound int
	for _, v := range verdicts {
		moves, lost = moves+v.moves, lost+v.lost
		if len(v.userIDs) > 0 {
			played++
		}
		if v.rated {
			rated++
		}
		if v.rewound {
			rewound++
		}
	}
	return fmt.Sprintf("%d games (%d rated) and %d moves through %d faults; %d Redis failures lost %d acknowledged moves, "+
		"rewound %d games, and took back %d new tables", played, rated, moves, faults, failures, lost, rewound, len(verdicts)-played)
}
