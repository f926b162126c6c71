package redisstore

import (
	"context"
	"fmt"
	"time"
)

// clockReading is what Redis's clock showed at a moment of this process's.
type clockReading struct{ theirs, ours time.Time }

// at counts on by the monotonic clock, so setting this machine's time changes nothing.
func (r *clockReading) at(ours time.Time) time.Time {
	if r == nil {
		return ours.Round(0)
	}
	return r.theirs.Add(ours.Sub(r.ours))
}

// Now is the time by Redis's clock, which all replicas share. It costs no round trip, and is this
// machine's time until ReadClock has been called, which the runner does regularly.
func (s *Store) Now() time.Time { return s.clock.Load().at(time.Now()) }

// ReadClock corrects Now. Redis read its clock at some moment of the round trip, and Now is moved only as
// far as that proves it wrong, so a slow reply does no harm.
func (s *Store) ReadClock(ctx context.Context) error {
	asked := time.Now()
	// Every replica asks the same node of a Cluster, since the nodes' clocks may differ too.
	earliest, err := s.primaryOf(ctx, s.prefix).Time(ctx).Result()
	if err != nil {
		return fmt.Errorf("cannot read Redis's clock: %w", err)
	}
	answered := time.Now()
	now := s.clock.Load().at(answered)
	if latest := earliest.Add(answered.Sub(asked)); now.After(latest) {
		now = latest
	} else if now.Before(earliest) {
		now = earliest
	}
	s.clock.Store(&clockReading{theirs: now, ours: answered})
	return nil
}
