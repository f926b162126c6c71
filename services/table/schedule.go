package table

import (
	"context"
	"time"
)

const claimBatch = 64

// claimDue hands the tables that are due in a schedule to take, for the length of a lease, while there
// is room. It returns how overdue the most overdue one was. When nothing is due it costs one round trip
// and no script.
func (s *Service) claimDue(ctx context.Context, which schedule, lease time.Duration, room func() int, take func(tableID string)) (lateness time.Duration, failure error) {
	pipe, firsts := s.env.Redis.Pipeline(), make([]func() (time.Time, error), len(s.partitions))
	for i, p := range s.partitions {
		firsts[i] = earliest(ctx, pipe, p.schedules[which])
	}
	start := time.Now()
	_, _ = pipe.Exec(ctx) // each read has its own error, and one Cluster node may be down alone
	took := time.Since(start)
	for i, p := range s.partitions {
		now := s.env.Redis.Now()
		first, err := firsts[i]()
		if p.observe(ctx, took, err) == nil && !first.IsZero() && !first.After(now) {
			lateness = max(lateness, now.Sub(first))
			if limit := min(room(), claimBatch); limit > 0 {
				var due []string
				due, err = p.claim(ctx, which, now, lease, limit)
				for _, tableID := range due {
					take(tableID)
				}
			}
		}
		if err != nil {
			failure = err
		}
	}
	return lateness, failure
}

// claimDeadlines picks up the games that no replica has moved on in time.
func (s *Service) claimDeadlines(ctx context.Context) error {
	lateness, err := s.claimDue(ctx, deadlines, botLease, func() int { return claimBatch }, func(tableID string) {
		t := s.use(tableID)
		defer t.release()
		t.wakeFor(claimed)
	})
	s.metrics.overdue.Set(lateness.Seconds())
	return err
}
