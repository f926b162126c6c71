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

// observe notes how a round trip to Redis went. now is Redis's time.
func (o *outages) observe(ctx context.Context, now time.Time, took time.Duration, err error) {
	last := o.lastRoundTrip.Load()
	if err != nil && ctx.Err() == nil || took > slowRoundTrip || last != 0 && now.Sub(time.UnixMilli(last)) > suspendedGap {
		o.lastOutage.Store(now.UnixMilli())
	}
	o.lastRoundTrip.Store(now.UnixMilli())
}

// LastOutage is when this replica last could not have committed a table's move. No clock counts time before it.
func (s *Store) LastOutage(tableID string) time.Time {
	return time.UnixMilli(s.partitionOf(tableID).lastOutage.Load())
}
