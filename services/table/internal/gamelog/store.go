// Package gamelog keeps games in Redis: each one's log, and the schedules of what is due. It has every key, script
// and Redis call of the table service.
package gamelog

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/corazones-online/corazones/internal/platform/redisstore"
)

// Store is all the games in Redis.
type Store struct {
	redis      *redisstore.Store
	partitions []*partition
}

// partition is a share of the games, which has keys and a channel of its own.
type partition struct {
	keys
	outages
	subscriptions atomic.Int32 // how many of the channel's subscribers are this replica
}

// Open checks that Redis can serve, and that its games are spread over so many partitions.
func Open(ctx context.Context, redis *redisstore.Store, partitions int) (*Store, error) {
	if partitions < 1 || partitions > 1024 {
		return nil, errors.New("--table-partitions must be from 1 to 1024")
	}
	s := &Store{redis: redis}
	for number := range partitions {
		s.partitions = append(s.partitions, &partition{keys: newKeys(redis, number)})
	}
	if err := redis.RequireRights(ctx, s.partitions[0].undelivered, s.partitions[0].channel); err != nil {
		return nil, err
	}
	return s, s.AgreeOnPartitions(ctx)
}

// AgreeOnPartitions records the number of partitions, or refuses one that differs from the record. It must be
// repeated, since an emptied Redis has forgotten the number and would let a replica start with another.
func (s *Store) AgreeOnPartitions(ctx context.Context) error {
	value, err := s.redis.GetOrSet(ctx, s.redis.Key(partitionsKey), strconv.Itoa(len(s.partitions)))
	if err != nil {
		return err
	}
	stored, err := strconv.Atoi(value)
	if err == nil && stored != len(s.partitions) {
		err = fmt.Errorf("the games in Redis are in %d partitions, not %d; use --table-partitions %[1]d", stored, len(s.partitions))
	}
	return err
}

// Now is Redis's time. Every time that is stored or shown is taken from it, so a replica whose own clock is wrong
// plays like the others.
func (s *Store) Now() time.Time { return s.redis.Now() }

// Partitions returns how many partitions there are.
func (s *Store) Partitions() int { return len(s.partitions) }

// PartitionOf returns which of so many partitions has a table.
func PartitionOf(tableID string, partitions int) uint32 {
	return crc32.ChecksumIEEE([]byte(tableID)) % uint32(max(partitions, 1))
}

func (s *Store) partitionOf(tableID string) *partition {
	return s.partitions[PartitionOf(tableID, len(s.partitions))]
}

// EvenIfFull returns a context in which Commit writes even to a Redis that has reached its maxmemory.
func EvenIfFull(ctx context.Context) context.Context { return redisstore.EvenIfFull(ctx) }
