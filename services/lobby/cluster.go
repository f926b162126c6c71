package lobby

import (
	"context"
	"errors"
	"slices"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/platform/refusal"
)

const maxReported = 1000

// clusterCalls are what the other roles and operators ask of the lobby. Those that lead to less in Redis
// work when it is full.
type clusterCalls struct {
	clusterv1.UnimplementedLobbyServiceServer
	lobby *Service
}

func (c clusterCalls) CloseTable(ctx context.Context, request *clusterv1.CloseTableRequest) (*clusterv1.CloseTableResponse, error) {
	c.lobby.mark.changed.Store(true)
	_, err := c.lobby.store.change(redisstore.EvenIfFull(ctx), request.TableId, func(tx *txn, t *table) error {
		if t.live() {
			t.State = finished
		}
		for _, id := range request.LeaverIds {
			tx.noteLeaver(t, id)
		}
		return nil
	})
	if errors.Is(err, errNoSuchTable) {
		err = nil
	}
	return &clusterv1.CloseTableResponse{}, err
}

func (c clusterCalls) CheckTable(ctx context.Context, request *clusterv1.CheckTableRequest) (*clusterv1.CheckTableResponse, error) {
	if !ids.Valid(request.TableId) {
		return nil, errNoSuchTable
	}
	t, err := c.lobby.find(ctx, request.UserId, request.TableId, request.Code)
	if err != nil {
		return nil, err
	}
	if !t.live() {
		return nil, errNoSuchTable
	}
	return &clusterv1.CheckTableResponse{Seated: t.holds(request.UserId)}, nil
}

func (c clusterCalls) ReportPresence(ctx context.Context, request *clusterv1.ReportPresenceRequest) (*clusterv1.ReportPresenceResponse, error) {
	if err := checkUserIDs(request.UserIds...); err != nil {
		return nil, err
	}
	store := c.lobby.store
	return &clusterv1.ReportPresenceResponse{}, store.markSeen(ctx, store.keys.seen(), request.UserIds...)
}

func (c clusterCalls) NotifyRelations(ctx context.Context, request *clusterv1.NotifyRelationsRequest) (*clusterv1.NotifyRelationsResponse, error) {
	if err := checkUserIDs(request.UserIds...); err != nil {
		return nil, err
	}
	c.lobby.mark.changed.Store(true)
	topics := make([]string, len(request.UserIds))
	for i, id := range request.UserIds {
		topics[i] = relationsTopic(id)
	}
	return &clusterv1.NotifyRelationsResponse{}, c.lobby.store.publish(ctx, topics...)
}

func (c clusterCalls) FreeSeat(ctx context.Context, request *clusterv1.FreeSeatRequest) (*clusterv1.FreeSeatResponse, error) {
	store, userID := c.lobby.store, request.UserId
	if err := checkUserIDs(userID); err != nil {
		return nil, err
	}
	var tableID string
	var held bool
	err := store.transact(redisstore.EvenIfFull(ctx), func(tx *txn) (err error) {
		tx.dropTicket(userID)
		held = false
		if tableID, err = tx.get(store.keys.seat(userID)); tableID == "" {
			return err
		}
		t, err := tx.table(tableID)
		if held = t != nil && t.holds(userID); !held {
			tx.do("DEL", store.keys.seat(userID)) // only damage to the store leaves such a seat
		}
		return err
	})
	if err == nil && held {
		err = c.lobby.leave(ctx, tableID, userID)
	}
	return &clusterv1.FreeSeatResponse{TableId: tableID}, err
}

func (c clusterCalls) SetNewGames(ctx context.Context, request *clusterv1.SetNewGamesRequest) (*clusterv1.SetNewGamesResponse, error) {
	store := c.lobby.store
	err := store.transact(redisstore.EvenIfFull(ctx), func(tx *txn) error {
		if request.Stopped {
			tx.do("SET", store.keys.stopped(), formatVersion)
		} else {
			tx.do("DEL", store.keys.stopped())
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	count, err := store.redis.ZCard(ctx, store.keys.checks(playing)).Result()
	return &clusterv1.SetNewGamesResponse{PlayingCount: int32(count)}, err
}

func checkUserIDs(userIDs ...string) error {
	if len(userIDs) > maxReported || slices.ContainsFunc(userIDs, func(id string) bool { return !ids.Valid(id) }) {
		return refusal.BadRequest.New("Name users by their ids, at most %d at a time.", maxReported)
	}
	return nil
}
