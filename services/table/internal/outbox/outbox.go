// Package outbox hands the result of each ended game to the roles that its setup names, until each confirms it.
package outbox

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/time/rate"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/role"
	"github.com/corazones-online/corazones/services/table/internal/game"
	"github.com/corazones-online/corazones/services/table/internal/gamelog"
)

const (
	workers         = 4
	queueSize       = 256
	deliveryTimeout = 5 * time.Second
	failurePause    = 250 * time.Millisecond

	// A refused result is tried again now and then, since a repair or a later version of the role may take it.
	retryRefused = time.Minute
	// keepInvalid is how long a result is kept that a role says it can never take. No other is dropped.
	keepInvalid = 7 * 24 * time.Hour
)

// Recipient gives a result to one role, which must take repeats. An error is tried again within seconds, unless it
// is a *Refusal.
type Recipient func(context.Context, *game.Game, *clusterv1.GameResult) error

// Refusal is the answer of a role that is working, but will not take one result.
type Refusal struct {
	Cause   error
	Invalid bool // it never will
}

func (r *Refusal) Error() string { return r.Cause.Error() }

// Outbox delivers to one role, so that no role waits for another. What is left to deliver is a schedule in Redis,
// and the queue only saves the wait for that.
type Outbox struct {
	role      string
	recipient Recipient
	store     *gamelog.Store
	log       *slog.Logger
	queue     chan string
	// These space out the log's lines, since an outage or a broken database fails every table alike.
	failures, refusals rate.Sometimes
}

// New returns a role's outbox, which delivers nothing until Run.
func New(role string, recipient Recipient, store *gamelog.Store, log *slog.Logger) *Outbox {
	return &Outbox{
		role: role, recipient: recipient, store: store, log: log, queue: make(chan string, queueSize),
		failures: rate.Sometimes{Interval: 10 * time.Second}, refusals: rate.Sometimes{Interval: time.Second},
	}
}

// Offer has a game delivered at once if there is room. If not, it will be claimed when its lease ends.
func (o *Outbox) Offer(tableID string) {
	select {
	case o.queue <- tableID:
	default:
	}
}

// Run delivers until ctx ends.
func (o *Outbox) Run(ctx context.Context) {
	var running sync.WaitGroup
	for range workers {
		running.Go(func() { o.work(ctx) })
	}
	role.Every(ctx, o.log, "claim ended games", time.Second, func(ctx context.Context) error {
		_, err := o.store.Claim(ctx, gamelog.Outbox(o.role), gamelog.DeliveryLease, func() int { return cap(o.queue) - len(o.queue) }, o.Offer)
		return err
	})
	running.Wait()
}

func (o *Outbox) work(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case tableID := <-o.queue:
			if err := o.deliver(ctx, tableID); err != nil && ctx.Err() == nil {
				o.failures.Do(func() { o.log.Warn("cannot hand over an ended game yet", "table", tableID, "to", o.role, "error", err) })
				time.Sleep(failurePause)
			}
		}
	}
}

func (o *Outbox) deliver(ctx context.Context, tableID string) error {
	ctx, cancel := context.WithTimeout(ctx, deliveryTimeout)
	defer cancel()
	log, err := o.store.Read(ctx, tableID)
	if err != nil {
		return err
	}
	if len(log) == 0 {
		return o.store.Confirm(ctx, tableID, o.role, nil)
	}
	g, result, err := game.Record(log)
	// A failover may have taken the ending back, and the outbox's entry with it.
	if err != nil || !g.Ended() {
		return err
	}
	err = o.recipient(ctx, g, result)
	switch refusal, refused := errors.AsType[*Refusal](err); {
	case refused && refusal.Invalid && o.store.Now().Sub(result.GetEndTime().AsTime()) > keepInvalid:
		o.log.Error(o.role+" has refused a result for a week, and it is dropped", "table", tableID, "error", err)
	case refused:
		o.refusals.Do(func() { o.log.Error(o.role+" refuses a result, and it is set aside", "table", tableID, "error", err) })
		return o.store.SetAside(ctx, tableID, o.role, o.store.Now().Add(retryRefused))
	case err != nil:
		return err
	}
	return o.store.Confirm(ctx, tableID, o.role, g.Setup.GetToldRoles())
}
