package store

import (
	"context"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/corazones-online/corazones/services/lobby/internal/seating"
)

// CheckSoon is how soon a table is checked after it changes state, and after a check that failed.
const CheckSoon = 2 * time.Second

// Kind sorts the live tables by how closely they are watched.
type Kind string

// An untimed game may wait for a day, so it is checked and counted apart from the other games in play.
const (
	KindWaiting Kind = "waiting"
	KindPlaying Kind = "playing"
	KindUntimed Kind = "untimed"
)

// kindOf returns a live table's kind.
func kindOf(t *seating.Table) Kind {
	switch {
	case t.State == seating.Waiting:
		return KindWaiting
	case t.Untimed():
		return KindUntimed
	}
	return KindPlaying
}

// Checks is every live table, by its kind and by when it is next checked.
type Checks struct{ client }

// Due lists up to count tables of a kind whose check is due, the most overdue first.
func (s Checks) Due(ctx context.Context, kind Kind, count int64) ([]string, error) {
	return s.redis.ZRangeByScore(ctx, s.keys.checks(kind), &redis.ZRangeBy{Min: "-inf", Max: score(s.Now()), Count: count}).Result()
}

// After lists up to count live tables of any kind, in the order of their ids, from the first that follows an id.
// It reads every id, since the order of the checks changes all the time. Only moderators and operators ask for it.
func (s Checks) After(ctx context.Context, afterID string, count int) (tableIDs []string, err error) {
	for _, kind := range []Kind{KindWaiting, KindPlaying, KindUntimed} { // in this order, one that starts meanwhile is not missed
		ofKind, err := s.redis.ZRange(ctx, s.keys.checks(kind), 0, -1).Result()
		if err != nil {
			return nil, err
		}
		tableIDs = append(tableIDs, slices.DeleteFunc(ofKind, func(id string) bool { return id <= afterID })...)
	}
	slices.Sort(tableIDs)
	tableIDs = slices.Compact(tableIDs)
	return tableIDs[:min(count, len(tableIDs))], nil
}

// Postpone sets a table's next check, unless it is no longer of that kind.
func (s Checks) Postpone(ctx context.Context, kind Kind, tableID string, wait time.Duration) error {
	return s.redis.ZAddXX(ctx, s.keys.checks(kind), redis.Z{Member: tableID, Score: float64(s.Now().Add(wait).UnixMilli())}).Err()
}

// Remove stops checking a table that has ended or gone.
func (s Checks) Remove(ctx context.Context, kind Kind, tableID string) error {
	return s.redis.ZRem(ctx, s.keys.checks(kind), tableID).Err()
}

// Totals counts the whole lobby. Stopped is 1 while an operator has stopped new games.
type Totals struct{ Online, Searching, Waiting, Playing, Untimed, Stopped int64 }

// Totals counts the lobby's tables and searches, and the people who were seen since a time.
func (s *Store) Totals(ctx context.Context, since time.Time) (Totals, error) {
	pipe := s.redis.Pipeline()
	online, searching := pipe.ZCount(ctx, s.keys.seen(), score(since), "+inf"), pipe.ZCard(ctx, s.keys.queue())
	waiting, playing := pipe.ZCard(ctx, s.keys.checks(KindWaiting)), pipe.ZCard(ctx, s.keys.checks(KindPlaying))
	untimed, stopped := pipe.ZCard(ctx, s.keys.checks(KindUntimed)), pipe.Exists(ctx, s.keys.stopped())
	_, err := pipe.Exec(ctx)
	return Totals{online.Val(), searching.Val(), waiting.Val(), playing.Val(), untimed.Val(), stopped.Val()}, err
}
