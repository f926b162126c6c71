package tables

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/corazones-online/corazones/services/lobby/internal/presence"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
)

const (
	// A round takes a bounded batch of each kind, a few at a time.
	checkBatch   = 500
	checksAtOnce = 8
	// checkSpacing keeps a round from taking every core at once, which would delay moves.
	checkSpacing = time.Millisecond
)

// Checker looks at every live table now and then. It frees the seats of people who have gone, drops what has
// lapsed, and reconciles the table with its game.
type Checker struct {
	Store  *store.Store
	Games  Games
	uptime uptime
}

// CheckDue checks the tables whose turn has come. Only one goroutine may call it.
func (c *Checker) CheckDue(ctx context.Context) error {
	err := errors.Join(
		c.checkKind(ctx, store.KindPlaying, 30*time.Second),
		c.checkKind(ctx, store.KindWaiting, 10*time.Second),
		c.checkKind(ctx, store.KindUntimed, 15*time.Minute),
	)
	if store.IsFull(err) { // it answers, but records nobody's presence
		c.uptime = uptime{}
	}
	return err
}

func (c *Checker) checkKind(ctx context.Context, kind store.Kind, interval time.Duration) error {
	due, err := c.Store.Checks.Due(ctx, kind, checkBatch)
	if err == nil {
		c.uptime.beat(time.Now())
	}
	if len(due) == 0 {
		return err
	}
	return c.Store.WithLease(ctx, "check-"+string(kind), func() error {
		var checks errgroup.Group
		checks.SetLimit(checksAtOnce)
		for _, id := range due {
			time.Sleep(checkSpacing)
			checks.Go(func() error {
				t, err := c.check(ctx, id)
				switch {
				case err != nil:
					return errors.Join(err, c.Store.Checks.Postpone(ctx, kind, id, store.CheckSoon))
				case t == nil || !t.Live():
					return c.Store.Checks.Remove(ctx, kind, id)
				case len(t.Awaited()) > 0: // nothing tells a table that somebody has sat down at another
					return c.Store.Checks.Postpone(ctx, kind, id, t.UntilLapse(c.Store.Now(), store.CheckSoon))
				}
				return c.Store.Checks.Postpone(ctx, kind, id, t.UntilLapse(c.Store.Now(), interval))
			})
		}
		return checks.Wait()
	})
}

// check returns the table as it is afterwards, or nil if it has gone.
func (c *Checker) check(ctx context.Context, id string) (*seating.Table, error) {
	ctx, cancel := context.WithTimeout(ctx, reconcileTimeout)
	defer cancel()
	t, err := c.Store.Tables.Get(ctx, id)
	if t != nil && (t.State == seating.Waiting || len(t.SeatRequests) > 0) {
		t, err = c.tidy(ctx, t)
	}
	if err != nil || t == nil || !t.Live() {
		return t, err
	}
	return c.Games.Reconcile(ctx, t)
}

func (c *Checker) tidy(ctx context.Context, t *seating.Table) (*seating.Table, error) {
	lastSeen, err := c.Store.Presence.LastSeen(ctx, t.People())
	if err != nil {
		return nil, err
	}
	// After an outage everybody looks absent, until their streams have been reported again.
	presenceKnown := c.uptime.length(time.Now()) >= 3*presence.Interval
	return c.Store.Tables.Change(ctx, t.Id, func(tx *store.Tx, t *seating.Table) error {
		t.Lapse(tx.Now())
		t.StopAwaiting(tx.Busy, tx.Now())
		if presenceKnown {
			t.DropAbsent(lastSeen, tx.Now())
		}
		return nil
	})
}
