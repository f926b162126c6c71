package table

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/redisstore"
)

// keepEnded is how long a game can still be watched once it is over and delivered.
const keepEnded = 10 * time.Minute

var (
	//go:embed commit.lua
	commitSource string
	//go:embed claim.lua
	claimSource string
	//go:embed settle.lua
	settleSource string
	//go:embed putaside.lua
	putAsideSource string

	commitScript   = redisstore.NewScript(commitSource)
	claimScript    = redisstore.NewScript(claimSource)
	settleScript   = redisstore.NewScript(settleSource)
	putAsideScript = redisstore.NewScript(putAsideSource)
)

// store is one partition in Redis.
type store struct {
	redis *redisstore.Store
	keys
}

// agreeOnPartitions records the number of partitions, or refuses one that differs from the record.
func agreeOnPartitions(ctx context.Context, r *redisstore.Store, partitions int) error {
	value, err := r.GetOrSet(ctx, r.Key(partitionsKey), strconv.Itoa(partitions))
	if err != nil {
		return err
	}
	stored, err := strconv.Atoi(value)
	if err == nil && stored != partitions {
		err = fmt.Errorf("the games in Redis are in %d partitions, not %d; use --table-partitions %[1]d", stored, partitions)
	}
	return err
}

// commit appends a step's entry, and reports false if the log has moved on from where the step began.
// listening says that this replica subscribes to the partition, and so need not be told.
func (s store) commit(ctx context.Context, tableID string, next *step, now time.Time, listening bool) (bool, error) {
	encoded, err := next.entry.encode()
	if err != nil {
		return false, err
	}
	keys, due := []string{s.log(tableID), s.schedules[deadlines]}, next.safetyNet(now)
	if next.ended() {
		keys, due = append(keys, s.undelivered, s.schedules[lobbyOutbox], s.schedules[ratingOutbox]), now.Add(deliveryLease)
	}
	heading := next.from.append(append(make([]byte, 0, ids.Length+positionSize), tableID...))
	return commitScript.Run(ctx, s.redis, keys, tableID, next.from.entries, heading[len(heading)-tokenSize:], encoded,
		due.UnixMilli(), s.redis.PublishCommand(), s.channel, heading, listening).Bool()
}

// readMessage takes apart what commit publishes. The entry is left encoded: it may be our own, and known.
func readMessage(payload string) (tableID string, follows position, encoded []byte, ok bool) {
	if len(payload) < ids.Length+positionSize {
		return "", position{}, nil, false
	}
	rest := []byte(payload[ids.Length:])
	return payload[:ids.Length], readPosition(rest), rest[positionSize:], true
}

// readAll returns a game's whole log, which is empty if there is no such game.
func (s store) readAll(ctx context.Context, tableID string) ([]entry, error) {
	log, _, err := s.readAfter(ctx, tableID, position{})
	return log, err
}

// readAfter returns the entries that follow a position, and reports whether the log has that position.
func (s store) readAfter(ctx context.Context, tableID string, from position) ([]entry, bool, error) {
	stored, err := s.redis.LRange(ctx, s.log(tableID), max(int64(from.entries)-1, 0), -1).Result()
	if err != nil {
		return nil, false, err
	}
	log := make([]entry, len(stored))
	for i := range stored {
		if log[i], err = decodeEntry([]byte(stored[i])); err != nil {
			return nil, false, fmt.Errorf("table %s: %w", tableID, err)
		}
	}
	switch {
	case from.entries == 0:
		return log, true, nil
	case len(log) == 0 || log[0].token != from.token:
		return nil, false, nil
	}
	return log[1:], true, nil
}

// lastToken queues a read of the token with which a log ends. It is zero if there is no log.
func (s store) lastToken(ctx context.Context, pipe redis.Pipeliner, tableID string) func() (uint64, error) {
	last := pipe.LIndex(ctx, s.log(tableID), -1)
	return func() (uint64, error) {
		stored, err := last.Bytes()
		if errors.Is(err, redis.Nil) {
			return 0, nil
		}
		return tokenOf(stored), err
	}
}

// earliest queues a read of the earliest time in a sorted set. It is zero if the set is empty.
func earliest(ctx context.Context, pipe redis.Pipeliner, key string) func() (time.Time, error) {
	first := pipe.ZRangeWithScores(ctx, key, 0, 0)
	return func() (time.Time, error) {
		if len(first.Val()) == 0 {
			return time.Time{}, first.Err()
		}
		return time.UnixMilli(int64(first.Val()[0].Score)), nil
	}
}

// claim takes up to limit tables that are due, for the length of a lease. It adds nothing to Redis, and
// without it a full one would never be rid of a game whose first delivery failed.
func (s store) claim(ctx context.Context, which schedule, now time.Time, lease time.Duration, limit int) ([]string, error) {
	return claimScript.Run(redisstore.EvenIfFull(ctx), s.redis, []string{s.schedules[which]}, now.UnixMilli(), now.Add(lease).UnixMilli(), limit).StringSlice()
}

// forget drops the deadline of a game whose log is gone.
func (s store) forget(ctx context.Context, tableID string) error {
	return s.redis.ZRem(ctx, s.schedules[deadlines], tableID).Err()
}

// settle records that an outbox has delivered a game.
func (s store) settle(ctx context.Context, outbox schedule, tableID string) error {
	other := lobbyOutbox + ratingOutbox - outbox
	keys := []string{s.log(tableID), s.undelivered, s.setAside, s.schedules[outbox], s.schedules[other]}
	return settleScript.Run(redisstore.EvenIfFull(ctx), s.redis, keys, tableID, keepEnded.Milliseconds()).Err()
}

// putAside keeps a result that rating refuses out of the way until a later try.
func (s store) putAside(ctx context.Context, tableID string, retry time.Time) error {
	keys := []string{s.schedules[ratingOutbox], s.undelivered, s.setAside}
	return putAsideScript.Run(redisstore.EvenIfFull(ctx), s.redis, keys, tableID, retry.UnixMilli()).Err()
}
