package table

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
)

const (
	// rejoinGrace is how soon a stream must be reopened for its clock to have kept running. Without it,
	// players behind a proxy that cuts streams short could never time a quitter out.
	rejoinGrace = 2 * time.Second
	// stalled is how slow a round trip to Redis must be to count as an outage.
	stalled = time.Second
	// frozen is how long a gap between round trips shows that this process was not running: it polls every
	// partition twice a second.
	frozen = 2 * time.Second

	presenceBatch = 1000
)

// attendance is whether a table has a present player's stream on this replica.
type attendance struct {
	now          bool
	since, until time.Time
}

// attended is since when the players here have been able to move: one of them connected, and Redis
// working. It is zero if none is connected, or this process has stopped taking moves. The caller holds mu.
func (t *table) attended() time.Time {
	here := false
	for _, w := range t.watchers {
		if at := t.game.seatOf(w.userID); at != spectator && t.game.seats[at].inPerson() {
			here = true
			break
		}
	}
	a, now := &t.attendance, t.now()
	switch {
	case here == a.now:
	case !here:
		a.until = now
	case now.Sub(a.until) > rejoinGrace:
		a.since = now
	}
	if a.now = here; !here || t.service.env.Draining() {
		return time.Time{}
	}
	if outage := time.UnixMilli(t.partition.lastOutage.Load()); outage.After(a.since) {
		return outage
	}
	return a.since
}

// observe notes how a round trip to Redis went, so that no clock counts time in which nobody
// could move. It returns err.
func (p *partition) observe(ctx context.Context, took time.Duration, err error) error {
	now, last := p.redis.Now().UnixMilli(), p.lastTrip.Load()
	failed := err != nil && ctx.Err() == nil && !errors.Is(err, errUnreadable)
	if failed || took > stalled || last != 0 && now-last > frozen.Milliseconds() {
		p.lastOutage.Store(now)
	}
	p.lastTrip.Store(now)
	return err
}

// reportPresence tells lobby who has a stream here, which keeps their waiting seat and shows them online.
func (s *Service) reportPresence(ctx context.Context) error {
	users := map[string]bool{}
	for _, p := range s.partitions {
		for _, t := range p.all() {
			t.mu.Lock()
			for _, w := range t.watchers {
				users[w.userID] = true
			}
			t.mu.Unlock()
		}
	}
	for batch := range slices.Chunk(slices.Collect(maps.Keys(users)), presenceBatch) {
		if _, err := s.env.Lobby.ReportPresence(ctx, &clusterv1.ReportPresenceRequest{UserIds: batch}); err != nil {
			return err
		}
	}
	return nil
}
