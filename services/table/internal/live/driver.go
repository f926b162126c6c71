package live

import (
	"context"
	"errors"
	"sync"
	"time"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/services/table/internal/game"
)

const (
	taskTimeout  = 5 * time.Second
	failurePause = 250 * time.Millisecond
)

// tasks is a set of things that a driver is woken for.
type tasks uint8

const (
	runClock tasks = 1 << iota // always done
	reread                     // the copy may be wrong
	playBots                   // this replica has the lease on the bots' moves
	claimed                    // the game was overdue in the deadlines
)

// driver makes every move that no call brings: the bots' and the clock's. Its goroutine lives only while there is
// something to do.
type driver struct {
	*shared
	copy     *gameCopy
	audience *audience

	mu         sync.Mutex
	pending    tasks
	running    bool
	alarm      *time.Timer
	attendance attendance
}

func (d *driver) wake(t tasks) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.pending |= t
	if !d.running {
		d.running = true
		d.goroutines.start(d.run)
	}
}

func (d *driver) busy() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.running
}

// takeTasks returns what is pending. If that is nothing, the goroutine must end.
func (d *driver) takeTasks() tasks {
	d.mu.Lock()
	defer d.mu.Unlock()
	t := d.pending
	d.pending, d.running = 0, t != 0
	return t
}

// setAlarm wakes the driver when the clock next needs this replica. It follows each change of the game or of who
// watches it.
func (d *driver) setAlarm() {
	d.mu.Lock()
	defer d.mu.Unlock()
	g, attended := d.attended()
	switch at := g.Alarm(attended); {
	case at.IsZero() && d.alarm != nil:
		d.alarm.Stop()
	case at.IsZero():
	case d.alarm == nil:
		d.alarm = time.AfterFunc(at.Sub(d.store.Now()), func() { d.wake(runClock) })
	default:
		d.alarm.Reset(at.Sub(d.store.Now()))
	}
}

// attended returns the latest game, and since when its players here have been able to move. That is zero if none is
// connected, or this process has stopped taking moves. The caller holds mu.
func (d *driver) attended() (*game.Game, time.Time) {
	g, connected := d.audience.hasPlayer()
	since := d.attendance.note(connected, d.store.Now(), d.store.LastOutage(d.copy.tableID))
	if d.draining() {
		return g, time.Time{}
	}
	return g, since
}

func (d *driver) run(ctx context.Context) {
	defer d.setAlarm()
	for t := d.takeTasks(); t != 0 && ctx.Err() == nil; t = d.takeTasks() {
		if err := d.perform(ctx, t); err != nil && ctx.Err() == nil {
			// The alarm, the check of quiet games or the deadlines will bring the task back.
			d.warnings.Do(func() { d.log.Warn("cannot move a game on", "table", d.copy.tableID, "error", err) })
			if errors.Is(err, game.ErrUnreadable) {
				d.audience.dropAll(err)
			}
			time.Sleep(failurePause)
		}
	}
}

func (d *driver) perform(running context.Context, t tasks) error {
	ctx, cancel := context.WithTimeout(running, taskTimeout)
	defer cancel()
	if t&(reread|claimed) != 0 {
		g, err := d.copy.read(ctx)
		if err != nil {
			return err
		}
		if t&claimed != 0 && !g.Started() {
			return d.store.DropDeadline(ctx, d.copy.tableID)
		}
	}
	g := d.copy.current()
	if move := g.BotMove(); move != nil && t&(playBots|claimed) != 0 {
		return d.moveBot(running, g, move)
	}
	if d.due(g) == nil {
		return nil
	}
	// If Redis is stalled, a read finds that out before a commit could cost a player the turn.
	if _, err := d.copy.read(ctx); err != nil {
		return err
	}
	_, err := d.copy.change(ctx, func(g *game.Game) (*storedv1.LogEntry, error) {
		e := d.due(g)
		d.bots.Choose(ctx, g, e) // a person's stand-in does not search, so this is quick
		return e, nil
	})
	return err
}

// due returns what the clock has made due, if anything.
func (d *driver) due(g *game.Game) *storedv1.LogEntry {
	d.mu.Lock()
	defer d.mu.Unlock()
	_, attended := d.attended()
	now, outage := d.store.Now(), d.store.LastOutage(d.copy.tableID)
	switch {
	case d.draining():
		outage = now
	case outage.Before(d.started): // for all that it knows, no replica ran before it
		outage = d.started
	}
	return g.Elapse(now, attended, outage)
}
