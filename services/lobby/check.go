package lobby

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/redisstore"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

const (
	// A table is checked this soon after it changes state, and after a check that failed.
	recheckTime = 2 * time.Second
	// A round takes a bounded batch of each state, a few at a time.
	checkBatch   = 500
	checksAtOnce = 8
	// checkSpacing keeps a round from taking every core at once, which would delay moves.
	checkSpacing = time.Millisecond
)

var checkIntervals = map[lobbyv1.TableState]time.Duration{waiting: 10 * time.Second, playing: 30 * time.Second}

// checkTables checks the tables whose turn has come.
func (s *Service) checkTables(ctx context.Context) error {
	err := errors.Join(s.checkDue(ctx, playing), s.checkDue(ctx, waiting))
	if redisstore.IsFull(err) { // it answers, but records nobody's presence
		s.uptime.reset()
	}
	return err
}

func (s *Service) checkDue(ctx context.Context, state lobbyv1.TableState) error {
	key := s.store.keys.checks(state)
	due, err := s.store.redis.ZRangeByScore(ctx, key, &redis.ZRangeBy{Min: "-inf", Max: score(s.store.now()), Count: checkBatch}).Result()
	if err == nil {
		s.uptime.beat(time.Now())
	}
	if len(due) == 0 {
		return err
	}
	return s.store.alone(ctx, "check-"+stateName(state), func() error {
		var checks errgroup.Group
		checks.SetLimit(checksAtOnce)
		for _, id := range due {
			time.Sleep(checkSpacing)
			checks.Go(func() error {
				next := checkIntervals[state]
				failure := s.check(ctx, key, id)
				if failure != nil {
					next = recheckTime
				}
				return errors.Join(failure, s.store.redis.ZAddXX(ctx, key, redis.Z{Member: id, Score: float64(s.store.in(next))}).Err())
			})
		}
		return checks.Wait()
	})
}

func (s *Service) check(ctx context.Context, checksKey, id string) error {
	ctx, cancel := context.WithTimeout(ctx, 2*askTime)
	defer cancel()
	t, err := s.store.table(ctx, id)
	switch {
	case err != nil:
		return err
	case t == nil || !t.live():
		return s.store.redis.ZRem(ctx, checksKey, id).Err()
	case t.State == waiting:
		if t, err = s.dropAbsent(ctx, t); err != nil || !t.live() {
			return err
		}
	}
	_, err = s.reconcile(ctx, t)
	return err
}

// dropAbsent frees a waiting table of people who have gone, and of invitations that have lapsed.
func (s *Service) dropAbsent(ctx context.Context, t *table) (*table, error) {
	// After an outage everybody looks absent, until their streams have been reported again.
	if s.uptime.length(time.Now()) < s.store.span(3*presenceInterval) {
		return t, nil
	}
	people := t.people()
	seen, err := s.store.lastSeen(ctx, people)
	if err != nil {
		return nil, err
	}
	return s.store.change(ctx, t.Id, func(_ *txn, t *table) error {
		for i, id := range people {
			if t.State == waiting && t.holds(id) && max(seen[i], t.SitTimes[id]) < s.store.in(-seatGrace) {
				t.vacate(t.seatOf(id))
			}
		}
		t.Invitations = slices.DeleteFunc(t.Invitations, func(i *storedv1.TableInvitation) bool { return i.ExpireTime <= s.store.now() })
		return nil
	})
}
