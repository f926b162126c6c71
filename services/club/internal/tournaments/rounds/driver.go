// Package rounds takes tournaments from their start to their end.
//
// A step reads SQL, may call other roles, and then changes SQL in a transaction that checks again what it relied on.
// So any replica can take any step, and it can be repeated, raced, or cut off at any point.
package rounds

import (
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"

	"github.com/corazones-online/corazones/internal/platform/role"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/store"
)

const (
	// tick is how often a replica looks for steps that no call or result has told it of.
	tick = time.Second
	// maxAtOnce is how many tournaments a replica advances at once.
	maxAtOnce = 64
	// lease is how long the other replicas leave a step to the one that took it, which may have died.
	lease       = 5 * time.Second
	stepTimeout = 30 * time.Second
	retryAfter  = time.Second

	// callsAtOnce is how many calls to other roles one step has under way, and callTimeout how long each may take.
	callsAtOnce = 16
	callTimeout = 3 * time.Second
)

// Driver is one replica's share in running the tournaments.
type Driver struct {
	env      role.Env
	store    store.Store
	metrics  metrics
	nudges   chan string
	failures rate.Sometimes
}

// New returns a driver, which does nothing by itself until Run.
func New(env role.Env) *Driver {
	return &Driver{
		env: env, store: store.New(env.SQL), metrics: newMetrics(env.Metrics),
		nudges: make(chan string, 4*maxAtOnce), failures: rate.Sometimes{Interval: 10 * time.Second},
	}
}

// Nudge has a tournament's next step taken without waiting for the tick, if it is due.
func (d *Driver) Nudge(t *store.Tournament) { d.nudgeAt(t.ID, t.DueTime) }

func (d *Driver) nudgeAt(id string, dueTime int64) {
	if wait := time.Until(time.UnixMilli(dueTime)); dueTime > 0 && wait <= tick {
		time.AfterFunc(wait, func() { d.nudge(id) })
	}
}

func (d *Driver) nudge(id string) {
	select {
	case d.nudges <- id:
	default: // the tick will find it
	}
}

// Run does the background work until ctx ends.
func (d *Driver) Run(ctx context.Context) {
	var workers sync.WaitGroup
	every := func(name string, interval time.Duration, task func(context.Context) error) {
		workers.Go(func() { role.Every(ctx, d.env.Log, name, interval, task) })
	}
	every("find due tournaments", tick, d.findDue)
	every("release duplicate results", tick, d.releaseDue)
	every("cancel the tournaments of deleted clubs", checkEvery, d.cancelOrphans)
	every("measure tournaments", checkEvery, d.measure)
	every("delete old tournaments", time.Hour, d.prune)
	d.dispatch(ctx)
	workers.Wait()
}

func (d *Driver) findDue(ctx context.Context) error {
	due, err := d.store.Due(ctx, after(tick), cap(d.nudges))
	for _, id := range due {
		d.nudge(id)
	}
	return err
}

// dispatch gives each nudged tournament a goroutine of its own, so that one that is stuck holds up no other.
func (d *Driver) dispatch(ctx context.Context) {
	var workers sync.WaitGroup
	defer workers.Wait()
	nudgedAgain, done := map[string]bool{}, make(chan string, maxAtOnce) // the map has those that are being advanced
	for {
		nudges := d.nudges
		if len(nudgedAgain) == maxAtOnce {
			nudges = nil
		}
		select {
		case <-ctx.Done():
			return
		case id := <-done:
			if nudgedAgain[id] {
				d.nudge(id)
			}
			delete(nudgedAgain, id)
		case id := <-nudges:
			_, busy := nudgedAgain[id]
			if nudgedAgain[id] = busy; busy {
				continue
			}
			workers.Go(func() {
				if err := d.advance(ctx, id); err != nil && ctx.Err() == nil {
					d.failures.Do(func() {
						d.env.Log.Warn("a tournament's step failed, and will be retried", "tournament", id, "error", err)
					})
				}
				done <- id
			})
		}
	}
}

// advance takes a tournament's steps until none is due, or another replica has it.
func (d *Driver) advance(ctx context.Context, id string) error {
	ctx, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()
	for {
		ready, err := d.store.ReadyTime(ctx, id)
		if ready == 0 || ready > now() {
			d.nudgeAt(id, ready)
			return err
		}
		if claimed, err := d.store.Claim(ctx, id, now(), after(lease)); !claimed {
			return err
		}
		if err := d.excuseOutage(ctx, id, ready); err != nil {
			return err
		}
		if err := d.step(ctx, id); err != nil {
			return errors.Join(err, d.store.Postpone(ctx, id, after(retryAfter)))
		}
	}
}

// step does what a tournament's state calls for.
func (d *Driver) step(ctx context.Context, id string) error {
	t, err := d.store.Tournament(ctx, id)
	if err != nil {
		return err
	}
	next := t.DueTime
	switch {
	case t.PlayingCount > 0:
		err = d.tendTables(ctx, t)
		next = after(checkEvery)
	case t.InRound():
		err = d.endRound(ctx, t)
	case t.State == store.Open:
		err = d.startOnTime(ctx, t)
	case t.State == store.Running:
		err = d.startNextRound(ctx, t)
	default:
		next = 0
	}
	if err != nil {
		return err
	}
	return d.store.Done(ctx, t, next)
}

// each runs do for some items, a few at a time, and returns the first error. It tries them all.
func each[T any](ctx context.Context, items []T, do func(context.Context, int, T) error) error {
	var calls errgroup.Group
	calls.SetLimit(callsAtOnce)
	for i, item := range items {
		calls.Go(func() error {
			ctx, cancel := context.WithTimeout(ctx, callTimeout)
			defer cancel()
			return do(ctx, i, item)
		})
	}
	return calls.Wait()
}

func now() int64 { return time.Now().UnixMilli() }

func after(wait time.Duration) int64 { return now() + wait.Milliseconds() }
