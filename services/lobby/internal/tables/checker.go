package tables

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/presence"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
)

const (
	// A round takes a bounded batch of each state, a few at a time.
	checkBatch   = 500
	checksAtOnce = 8
	// checkSpacing keeps a round from taking every core at once, which would delay moves.
	checkSpacing = time.Millisecond
)

// Checker looks at every live table now and then. It frees the seats of people who have gone, and
// reconciles the table with its game.
type Checker struct {
	Store  *store.Store
	Games  Games
	uptime uptime
}

// CheckDue checks the tables whose turn has come. Only one goroutine may call it.
func (c *Checker) CheckDue(ctx context.Context) error {
	err := errors.Join(c.checkState(ctx, seating.Playing, 30*time.Second), c.checkState(ctx, seating.Waiting, 10*time.Second))
	if store.IsFull(err) { // it answers, but records nobody's presence
		c.uptime = uptime{}
	}
	return err
}

func (c *Checker) checkState(ctx context.Context, state lobbyv1.TableState, interval time.Duration) error {
	due, err := c.Store.Checks.Due(ctx, state, checkBatch)
	if err == nil {
		c.uptime.beat(time.Now())
	}
	if len(due) == 0 {
		return err
	}
	return c.Store.WithLease(ctx, "check-"+store.StateName(state), func() error {
		var checks errgroup.Group
		checks.SetLimit(checksAtOnce)
		for _, id := range due {
			time.Sleep(checkSpacing)
			checks.Go(func() error {
				if err := c.check(ctx, state, id); err != nil {
					return errors.Join(err, c.Store.Checks.Postpone(ctx, state, id, store.CheckSoon))
				}
				return c.Store.Checks.Postpone(ctx, state, id, interval)
			})
		}
		return checks.Wait()
	})
}

func (c *Checker) check(ctx context.Context, state lobbyv1.TableState, id string) error {
	ctx, cancel := context.WithTimeout(ctx, reconcileTimeout)
	defer cancel()
	t, err := c.Store.Tables.Get(ctx, id)
	switch {
	case err != nil:
		return err
	case t == nil || !t.Live():
		return c.Store.Checks.Remove(ctx, state, id)
	case t.State == seating.Waiting:
		if t, err = c.dropAbsent(ctx, t); err != nil || !t.Live() {
			return err
		}
	}
	_, err = c.Games.Reconcile(ctx, t)
	return err
}

func (c *Checker) dropAbsent(ctx context.Context, t *seating.Table) (*seating.Table, error) {
	// After an outage everybody looks absent, until their streams have been reported again.
	if c.uptime.length(time.Now()) < 3*presence.Interval {
		return t, nil
	}
	lastSeen, err := c.Store.Presence.LastSeen(ctx, t.People())
	if err != nil {
		return nil, err
	}
	return c.Store.Tables.Change(ctx, t.Id, func(tx *store.Tx, t *seating.Table) error {
		t.DropAbsent(lastSeen, tx.Now())
		return nil
	})
}
