package store

import (
	"context"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/corazones-online/corazones/services/lobby/internal/seating"
)

const (
	// A user's name can be found again at the latest maxNamed tables that got it, within namedMemory of the last.
	maxNamed    = 200
	namedMemory = 48 * time.Hour
	// Streams are told of the latest maxDeleted deletions, each for deletedMemory.
	maxDeleted    = 100
	deletedMemory = 10 * time.Minute
)

// Names is where each user's name has been put, so that it can be taken out when their account is deleted.
type Names struct{ client }

func (tx *Tx) saveNames(old, t *seating.Table) {
	known := old.Named()
	for _, id := range t.Named() {
		// It is noted again in each state, since a table can wait, or play an untimed game, for longer than namedMemory.
		if !slices.Contains(known, id) || t.State != old.State {
			tx.noteName(id, t.Id)
		}
	}
}

func (tx *Tx) noteName(userID, tableID string) {
	key := tx.keys.named(userID)
	tx.write("ZADD", key, score(tx.Now()), tableID)
	tx.write("ZREMRANGEBYRANK", key, 0, -maxNamed-1)
	tx.expire(key, namedMemory)
}

// MarkDeleted notes that an account has been deleted, and that its name may be at some tables besides those
// that are known to have it. It returns the ids of all of them, the latest first.
func (s Names) MarkDeleted(ctx context.Context, userID string, tableIDs ...string) ([]string, error) {
	err := s.transact(ctx, func(tx *Tx) error {
		tx.write("ZADD", s.keys.deleted(), "NX", score(tx.Now()), userID)
		tx.write("ZREMRANGEBYRANK", s.keys.deleted(), 0, -maxDeleted-1)
		tx.expire(s.keys.deleted(), deletedMemory)
		for _, id := range tableIDs {
			if id != "" {
				tx.noteName(userID, id)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return s.redis.ZRevRange(ctx, s.keys.named(userID), 0, -1).Result()
}

// MarkErased notes that a table no longer has a user's name.
func (s Names) MarkErased(ctx context.Context, userID, tableID string) error {
	return s.redis.ZRem(ctx, s.keys.named(userID), tableID).Err()
}

// Deleted lists the accounts that were lately deleted.
func (s Names) Deleted(ctx context.Context) ([]string, error) {
	return s.redis.ZRangeByScore(ctx, s.keys.deleted(), &redis.ZRangeBy{Min: score(s.Now().Add(-deletedMemory)), Max: "+inf"}).Result()
}
