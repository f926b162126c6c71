package queue

import (
	"context"
	"sync"
	"time"
)

const (
	// burst is the work that may be done beyond the share after a quiet spell, so that a lone review need not rest.
	burst = time.Second
	// shortestRest lets the calls that have arrived be read, even on a single core.
	shortestRest = time.Millisecond
)

// cores holds all judging to a quarter of the process's cores. Where that is no whole number, it rests between moves.
// It counts the time that passes and not the time on a core, so a busy machine gives reviews less.
type cores struct {
	share float64
	taken chan struct{}

	mu sync.Mutex
	// paidTime is when the share will have covered the work done so far.
	paidTime time.Time
}

func newCores(processCores int) *cores {
	return &cores{share: float64(processCores) / 4, taken: make(chan struct{}, (processCores+3)/4)}
}

// take waits for a core, in the order of asking. release gives it back, and says how long it was held.
func (c *cores) take(ctx context.Context) (release func() time.Duration, err error) {
	select {
	case c.taken <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	c.mu.Lock()
	rest := max(time.Until(c.paidTime), shortestRest)
	c.mu.Unlock()
	select {
	case <-time.After(rest):
	case <-ctx.Done():
		<-c.taken
		return nil, ctx.Err()
	}
	start := time.Now()
	return func() time.Duration {
		held := time.Since(start)
		c.mu.Lock()
		c.paidTime = later(c.paidTime, start.Add(-c.timeFor(burst))).Add(c.timeFor(held))
		c.mu.Unlock()
		<-c.taken
		return held
	}, nil
}

// timeFor returns how long the whole share takes over some work.
func (c *cores) timeFor(work time.Duration) time.Duration {
	return time.Duration(float64(work) / c.share)
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
