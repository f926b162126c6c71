package lobby

import (
	"context"
	"slices"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/redisstore"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

const (
	// Each game left within leaveMemory, after the first, holds a quick match back by leavePenalty.
	leaveMemory  = 24 * time.Hour
	leavePenalty = 30 * time.Second
	maxLeaves    = 11
)

// LeaveTable gives up the caller's seat.
func (s *Service) LeaveTable(ctx context.Context, request *lobbyv1.LeaveTableRequest) (*lobbyv1.LeaveTableResponse, error) {
	tableID, err := readTableID(request.TableId)
	if err != nil {
		return nil, err
	}
	return &lobbyv1.LeaveTableResponse{}, s.leave(ctx, tableID, auth.CallerOf(ctx).UserID)
}

func (s *Service) leave(ctx context.Context, tableID, userID string) error {
	ctx = redisstore.EvenIfFull(ctx)
	t, err := s.store.change(ctx, tableID, func(_ *txn, t *table) error {
		switch {
		case t.State == waiting && t.holds(userID):
			t.vacate(t.seatOf(userID))
		case slices.Contains(t.people(), userID) || slices.Contains(t.DepartedIds, userID):
			// The game has started, or they have left already.
		case t.knownTo(userID):
			return errNotSeated
		default:
			return errNoSuchTable
		}
		return nil
	})
	if err != nil || !t.holds(userID) {
		return err
	}
	// There must be a game to forfeit, and one that has just ended needs no forfeit.
	if t, err = s.reconcile(ctx, t); err != nil || !t.holds(userID) {
		return err
	}
	response, err := s.env.Table.ForfeitSeat(ctx, &clusterv1.ForfeitSeatRequest{TableId: tableID, UserId: userID})
	if err == nil {
		_, err = s.adopt(ctx, tableID, response.Status)
	}
	return err
}

// noteLeaver counts a game against someone who walked out on other people, once however often it is noted.
func (tx *txn) noteLeaver(t *table, userID string) {
	if people := t.people(); len(people) > 1 && slices.Contains(people, userID) {
		key := tx.store.keys.leaves(userID)
		tx.do("ZADD", key, "NX", tx.store.now(), t.Id)
		tx.do("ZREMRANGEBYRANK", key, 0, -maxLeaves-1)
		tx.expire(key, leaveMemory)
	}
}

// penalty returns how long a user must wait before a quick match considers them.
func (s *store) penalty(ctx context.Context, userID string) (time.Duration, error) {
	leaves, err := s.redis.ZCount(ctx, s.keys.leaves(userID), score(s.in(-leaveMemory)), "+inf").Result()
	return time.Duration(max(0, leaves-1)) * s.span(leavePenalty), err
}
