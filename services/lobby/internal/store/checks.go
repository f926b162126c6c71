package store

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"

	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
)

// CheckSoon is how soon a table is checked after it changes state, and after a check that failed.
const CheckSoon = 2 * time.Second

// Checks is every live table, by its state and by when it is next checked.
type Checks struct{ client }

// Due lists up to count tables in a state whose check is due, the most overdue first.
func (s Checks) Due(ctx context.Context, state lobbyv1.TableState, count int64) ([]string, error) {
	return s.redis.ZRangeByScore(ctx, s.keys.checks(state), &redis.ZRangeBy{Min: "-inf", Max: score(s.Now()), Count: count}).Result()
}

// Postpone sets a table's next check, unless it has left that state.
func (s Checks) Postpone(ctx context.Context, state lobbyv1.TableState, tableID string, wait time.Duration) error {
	return s.redis.ZAddXX(ctx, s.keys.checks(state), redis.Z{Member: tableID, Score: float64(s.Now().Add(wait).UnixMilli())}).Err()
}

// Remove stops checking a table that has ended or gone.
func (s Checks) Remove(ctx context.Context, state lobbyv1.TableState, tableID string) error {
	return s.redis.ZRem(ctx, s.keys.checks(state), tableID).Err()
}

// Totals counts the whole lobby. Stopped is 1 while an operator has stopped new games.
type Totals struct{ Online, Searching, Waiting, Playing, Stopped int64 }

// Totals counts the lobby's tables and searches, and the people who were seen since a time.
func (s *Store) Totals(ctx context.Context, since time.Time) (Totals, error) {
	pipe := s.redis.Pipeline()
	online, searching := pipe.ZCount(ctx, s.keys.seen(), score(since), "+inf"), pipe.ZCard(ctx, s.keys.queue())
	waiting, playing := pipe.ZCard(ctx, s.keys.checks(seating.Waiting)), pipe.ZCard(ctx, s.keys.checks(seating.Playing))
	stopped := pipe.Exists(ctx, s.keys.stopped())
	_, err := pipe.Exec(ctx)
	return Totals{online.Val(), searching.Val(), waiting.Val(), playing.Val(), stopped.Val()}, err
}
