package store

import (
	"context"
	"slices"
	"time"

	"github.com/corazones-online/corazones/services/lobby/internal/seating"
)

const (
	// A user's name can be found again at the latest maxNamed tables that got it, within namedMemory of the last.
	maxNamed    = 200
	namedMemory = 48 * time.Hour
)

// Names is where each user's name has been put, so that it can be changed or taken out.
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
	tx.noteLatest(tx.keys.named(userID), tableID, namedMemory)
}

// noteLatest adds an id to a sorted set of the latest maxNamed, which is then kept for life.
func (tx *Tx) noteLatest(key, id string, life time.Duration) {
	tx.write("ZADD", key, score(tx.Now()), id)
	tx.write("ZREMRANGEBYRANK", key, 0, -maxNamed-1)
	tx.expire(key, life)
}

// Tables lists the tables that may have a user's name. leftID, if any, is one that they have just been taken from.
func (s Names) Tables(ctx context.Context, userID, leftID string) ([]string, error) {
	err := s.transact(ctx, func(tx *Tx) error {
		// Their own tables may have had it for longer than namedMemory.
		for _, id := range append(tx.ownIDs(userID), leftID) {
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

// Rooms lists the rooms whose chat may have a message of a user's: the fixed ones, and then the clubs' in which they
// have spoken, the latest first.
func (s Names) Rooms(ctx context.Context, userID string, fixedIDs []string) ([]string, error) {
	clubIDs, err := s.redis.ZRevRange(ctx, s.keys.spoke(userID), 0, -1).Result()
	return slices.Concat(fixedIDs, slices.DeleteFunc(clubIDs, func(id string) bool { return slices.Contains(fixedIDs, id) })), err
}

// MarkErased notes that a table no longer has a user's name.
func (s Names) MarkErased(ctx context.Context, userID, tableID string) error {
	return s.redis.ZRem(ctx, s.keys.named(userID), tableID).Err()
}
