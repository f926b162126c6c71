package table

import (
	"context"
	"errors"
	"time"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
)

const (
	keepTimeout = 5 * time.Second
	retryPause  = 250 * time.Millisecond
)

// duty is something that a table's keeper is woken for. The keeper is a goroutine that lives only while
// there is something to do: it makes every move that no call brings.
type duty uint8

const (
	runClock duty = 1 << iota // always done
	reread                    // the copy may be wrong
	playBots                  // this replica has the lease on the bots' moves
	claimed                   // the game was overdue in the deadlines
)

// keeping is the keeper's state, guarded by the table's lock.
type keeping struct {
	pending duty
	running bool
	alarm   *time.Timer
}

func (t *table) wakeFor(d duty) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.wake(d)
}

// wake gives the keeper a duty. The caller holds mu.
func (t *table) wake(d duty) {
	t.keeping.pending |= d
	if !t.keeping.running {
		t.keeping.running = true
		t.service.work.start(t.keep)
	}
}

// setAlarm wakes the keeper when the clock next needs this replica. The caller holds mu.
func (t *table) setAlarm() {
	switch at := t.game.alarm(t.attended()); {
	case at.IsZero() && t.keeping.alarm != nil:
		t.keeping.alarm.Stop()
	case at.IsZero():
	case t.keeping.alarm == nil:
		t.keeping.alarm = time.AfterFunc(at.Sub(t.now()), func() { t.wakeFor(runClock) })
	default:
		t.keeping.alarm.Reset(at.Sub(t.now()))
	}
}

func (t *table) keep(ctx context.Context) {
	for ctx.Err() == nil {
		t.mu.Lock()
		duties := t.keeping.pending
		t.keeping.pending, t.keeping.running = 0, duties != 0
		if duties == 0 {
			t.setAlarm()
		}
		t.mu.Unlock()
		if duties == 0 {
			return
		}
		err := t.perform(ctx, duties)
		if err == nil {
			continue
		}
		// The alarm, the check of the head or the deadlines will bring the duty back.
		t.service.warn(ctx, "cannot move a game on", t.id, err)
		if errors.Is(err, errUnreadable) {
			t.dropWatchers(err)
		}
		pause(ctx, retryPause)
	}
}

func (t *table) perform(ctx context.Context, duties duty) error {
	ctx, cancel := context.WithTimeout(ctx, keepTimeout)
	defer cancel()
	if duties&(reread|claimed) != 0 {
		g, err := t.read(ctx)
		if err != nil {
			return err
		}
		if duties&claimed != 0 && !g.started() {
			return t.partition.forget(ctx, t.id)
		}
	}
	g := t.current()
	if at, bot := g.botToMove(); bot && duties&(playBots|claimed) != 0 {
		return t.moveBot(ctx, &g, g.moveEntry(at, byBot))
	}
	if t.due(&g) == nil {
		return nil
	}
	// If Redis is stalled, a read finds that out before a commit could cost a player the turn.
	if _, err := t.read(ctx); err != nil {
		return err
	}
	_, err := t.change(ctx, func(g *game) (*storedv1.LogEntry, error) {
		e := t.due(g)
		t.service.bots.choose(ctx, g, e) // a stand-in answers at once
		return e, nil
	})
	return err
}

func (t *table) due(g *game) *storedv1.LogEntry {
	t.mu.Lock()
	defer t.mu.Unlock()
	return g.elapse(t.now(), t.attended())
}

// moveBot thinks without holding the table, so a person's move never waits for it.
func (t *table) moveBot(ctx context.Context, before *game, move *storedv1.LogEntry) error {
	t.service.bots.choose(ctx, before, move)
	_, err := t.change(ctx, func(g *game) (*storedv1.LogEntry, error) {
		if at, bot := g.botToMove(); !bot || g.opened != before.opened || uint32(at) != move.GetSeat() {
			return nil, nil
		}
		return move, nil
	})
	return err
}
