package gamelog

import (
	"context"
	"sync/atomic"
	"time"
)

const (
	// slowRoundTrip is how long a round trip to Redis must take to count as an outage.
	slowRoundTrip = time.Second
	// suspendedGap is how long a gap between round trips shows that this process was not running: it polls every
	// partition twice a second.
	suspendedGap = 2 * time.Second
)

// outages remembers when this replica last could not have committed a move. Times are Unix milliseconds.
type outages struct{ lastOutage, lastRoundTrip atomic.Int64 }

// observe notes how a round trip to Redis went.
func (o *outages) observe(ctx context.Context, start, end time.Time, err error) {
	last := o.lastRoundTrip.Load()
	if err != nil && ctx.Err() == nil || end.Sub(start) > slowRoundTrip || last != 0 && end.Sub(time.UnixMilli(last)) > suspendedGap {
		o.lastOutage.Store(end.UnixMilli())
	}
	o.lastRoundTrip.Store(end.UnixMilli())
}

// LastOutage is when this replica last could not have committed a table's move. No clock counts time before it.
func (s *Store) LastOutage(tableID string) time.Time {
	return time.UnixMilli(s.partitionOf(tableID).lastOutage.Load())
}
