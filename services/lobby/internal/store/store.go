// Package store keeps the lobby's state in Redis, and makes every call to it. keys.go names the keys.
//
// A change is decided in Go on what was read, and committed by one script if none of that has changed
// meanwhile (tx.go). The commit also publishes the topics that it touched (news.go).
package store

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/corazones-online/corazones/internal/platform/redisstore"
)

// leaseTime is how long a replica that dies at a chore keeps the others from it.
const leaseTime = 5 * time.Second

// Store is the lobby's Redis, by subject.
type Store struct {
	client
	Tables     Tables
	Listings   Listings
	Checks     Checks
	Queue      Queue
	Chats      Chats
	Names      Names
	Notices    Notices
	Presence   Presence
	Allowances Allowances
	Marks      Marks
	News       News
}

// client is what the subjects share: the connection, the names of the keys, and the clock.
type client struct {
	redis *redisstore.Store
	keys  keys
}

// Open checks that Redis lets the lobby use its keys and its channel.
func Open(ctx context.Context, connection *redisstore.Store) (*Store, error) {
	c := client{connection, keys(connection.Key(""))}
	s := &Store{c, Tables{c}, Listings{c}, Checks{c}, Queue{c}, Chats{c}, Names{c}, Notices{c}, Presence{c}, Allowances{c}, Marks{c}, News{c}}
	return s, c.redis.RequireRights(ctx, c.keys.queue(), c.keys.news())
}

// Now is Redis's time, to the millisecond, so a replica with a wrong clock frees nobody's seat early.
func (c client) Now() time.Time { return c.redis.Now().Truncate(time.Millisecond) }

// EvenIfFull returns a context whose commits succeed on a full Redis. It is for changes that free memory.
func EvenIfFull(ctx context.Context) context.Context { return redisstore.EvenIfFull(ctx) }

// IsFull reports whether Redis refused a write for lack of memory.
func IsFull(err error) bool { return redisstore.IsFull(err) }

// WithLease does a chore unless another replica is at it. That only saves work: commits keep a chore right
// even when a slow one outlasts its lease.
func (s *Store) WithLease(ctx context.Context, chore string, do func() error) error {
	lease := s.keys.lease(chore)
	if mine, err := s.redis.SetNX(ctx, lease, 1, leaseTime).Result(); !mine {
		return err
	}
	failure := do()
	ctx, cancel := cleanupContext(ctx)
	defer cancel()
	return errors.Join(failure, s.redis.Del(ctx, lease).Err())
}

// cleanupContext returns a context for tidying up after ctx has ended. What it fails to tidy expires.
func cleanupContext(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
}

// get reads a string, which is empty if absent.
func (c client) get(ctx context.Context, key string) (string, error) {
	value, err := c.redis.Get(ctx, key).Result()
	if errors.Is(err, redis.Nil) {
		return "", nil
	}
	return value, err
}

// getAll reads strings at one instant.
func (c client) getAll(ctx context.Context, keys ...string) ([]string, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	replies, err := c.redis.MGet(ctx, keys...).Result()
	values := make([]string, len(replies))
	for i, reply := range replies {
		values[i], _ = reply.(string)
	}
	return values, err
}

// keysOf returns the key of each id.
func keysOf(key func(id string) string, ids []string) (keys []string) {
	for _, id := range ids {
		keys = append(keys, key(id))
	}
	return keys
}

// score is a time as the bound of a range in a sorted set.
func score(t time.Time) string { return strconv.FormatInt(t.UnixMilli(), 10) }
