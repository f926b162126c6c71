package gamelog

import (
	"context"
	_ "embed"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/corazones-online/corazones/internal/platform/redisstore"
)

const (
	// ClaimBatch is the most tables that one Claim takes from each partition.
	ClaimBatch = 64
	// DeliveryLease is how long the delivery of a result is left to one replica, and so the pause between tries.
	DeliveryLease = 3 * time.Second
	// keepEnded is how long a game can still be watched once it is over and delivered.
	keepEnded = 10 * time.Minute
)

// These run even on a full Redis, which could otherwise never be rid of an ended game.
var (
	//go:embed claim.lua
	claimSource string
	//go:embed confirm.lua
	confirmSource string
	//go:embed setaside.lua
	setAsideSource string

	claimScript    = redisstore.NewScript(claimSource)
	confirmScript  = redisstore.NewScript(confirmSource)
	setAsideScript = redisstore.NewScript(setAsideSource)
)

// Claim hands take the tables that are due in a schedule, while there is room, and hides them from other replicas
// for the length of a lease. It returns how overdue the most overdue one was. When nothing is due it costs one
// round trip and no script.
func (s *Store) Claim(ctx context.Context, which Schedule, lease time.Duration, room func() int, take func(tableID string)) (overdue time.Duration, failure error) {
	pipe, firsts := s.redis.Pipeline(), make([]*redis.ZSliceCmd, len(s.partitions))
	for i, p := range s.partitions {
		firsts[i] = pipe.ZRangeWithScores(ctx, p.schedule(which), 0, 0)
	}
	start := time.Now()
	_, _ = pipe.Exec(ctx) // each read has its own error, and one Cluster node may be down alone
	took := time.Since(start)
	for i, p := range s.partitions {
		now, err := s.Now(), firsts[i].Err()
		p.observe(ctx, now, took, err)
		late, due := lateness(firsts[i], now)
		overdue = max(overdue, late)
		if limit := min(room(), ClaimBatch); due && limit > 0 {
			var claimed []string
			claimed, err = claimScript.Run(EvenIfFull(ctx), s.redis, []string{p.schedule(which)}, now.UnixMilli(), now.Add(lease).UnixMilli(), limit).StringSlice()
			for _, tableID := range claimed {
				take(tableID)
			}
		}
		if err != nil {
			failure = err
		}
	}
	return overdue, failure
}

// lateness says how long ago the first member of a sorted set was due, and whether it is due at all.
func lateness(first *redis.ZSliceCmd, now time.Time) (time.Duration, bool) {
	if len(first.Val()) == 0 {
		return 0, false
	}
	late := now.Sub(time.UnixMilli(int64(first.Val()[0].Score)))
	return late, late >= 0
}

// DropDeadline takes a game whose log is gone out of the Deadlines.
func (s *Store) DropDeadline(ctx context.Context, tableID string) error {
	return s.redis.ZRem(ctx, s.partitionOf(tableID).schedule(Deadlines), tableID).Err()
}

// Confirm takes a game out of a role's outbox. Once none of the told roles has it in theirs, its log may expire.
func (s *Store) Confirm(ctx context.Context, tableID, role string, told []string) error {
	p := s.partitionOf(tableID)
	keys := []string{p.log(tableID), p.undelivered, p.setAside, p.schedule(Outbox(role))}
	for _, other := range told {
		keys = append(keys, p.schedule(Outbox(other)))
	}
	return confirmScript.Run(EvenIfFull(ctx), s.redis, keys, tableID, keepEnded.Milliseconds()).Err()
}

// SetAside puts off the next delivery of a result that a role refuses.
func (s *Store) SetAside(ctx context.Context, tableID, role string, retry time.Time) error {
	p := s.partitionOf(tableID)
	keys := []string{p.schedule(Outbox(role)), p.undelivered, p.setAside}
	return setAsideScript.Run(EvenIfFull(ctx), s.redis, keys, tableID, retry.UnixMilli()).Err()
}

// Counts describes all the games in Redis.
type Counts struct {
	InPlay, SetAside int64
	OutboxAge        time.Duration // how long the oldest ended game has been overdue in an outbox
}

// Count reads the Counts.
func (s *Store) Count(ctx context.Context) (counts Counts, err error) {
	pipe := s.redis.Pipeline()
	var inPlay, setAside []*redis.IntCmd
	var oldest []*redis.ZSliceCmd
	for _, p := range s.partitions {
		inPlay = append(inPlay, pipe.ZCard(ctx, p.schedule(Deadlines)))
		setAside = append(setAside, pipe.SCard(ctx, p.setAside))
		oldest = append(oldest, pipe.ZRangeWithScores(ctx, p.undelivered, 0, 0))
	}
	_, err = pipe.Exec(ctx)
	for i := range s.partitions {
		age, _ := lateness(oldest[i], s.Now())
		counts = Counts{counts.InPlay + inPlay[i].Val(), counts.SetAside + setAside[i].Val(), max(counts.OutboxAge, age)}
	}
	return counts, err
}
