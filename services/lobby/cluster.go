package lobby

import (
	"cmp"
	"context"
	"errors"
	"slices"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/role"
	"github.com/corazones-online/corazones/services/lobby/internal/chat"
	"github.com/corazones-online/corazones/services/lobby/internal/presence"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
	"github.com/corazones-online/corazones/services/lobby/internal/tables"
)

const maxReported = 1000

// clusterCalls are what the other roles and operators ask of the lobby, here, in arranged.go and in moderation.go.
// Those that lead to less in Redis work when it is full.
type clusterCalls struct {
	clusterv1.UnimplementedLobbyServiceServer
	env      role.Env
	store    *store.Store
	finder   tables.Finder
	seats    tables.Seats
	names    tables.Names
	evidence chat.Evidence
	marks    *storeMarks
}

func (c clusterCalls) CloseTable(ctx context.Context, request *clusterv1.CloseTableRequest) (*clusterv1.CloseTableResponse, error) {
	c.marks.changed.Store(true)
	_, err := c.store.Tables.Change(store.EvenIfFull(ctx), request.TableId, func(tx *store.Tx, t *seating.Table) error {
		if request.Status != nil {
			t.Adopt(request.Status, tx.Busy)
		}
		tx.NoteWalkouts(t.Id, t.Finish(request.LeaverIds))
		return nil
	})
	if errors.Is(err, seating.ErrNoSuchTable) {
		err = nil
	}
	return &clusterv1.CloseTableResponse{}, err
}

func (c clusterCalls) CheckTable(ctx context.Context, request *clusterv1.CheckTableRequest) (*clusterv1.CheckTableResponse, error) {
	if !ids.Valid(request.TableId) {
		return nil, seating.ErrNoSuchTable
	}
	t, err := c.finder.Find(ctx, request.UserId, request.TableId, request.Code)
	if err != nil || !t.Live() {
		return nil, cmp.Or[error](err, seating.ErrNoSuchTable)
	}
	return &clusterv1.CheckTableResponse{Seated: t.Keeps(request.UserId)}, nil
}

func (c clusterCalls) ReportPresence(ctx context.Context, request *clusterv1.ReportPresenceRequest) (*clusterv1.ReportPresenceResponse, error) {
	if err := checkUserIDs(request.UserIds...); err != nil {
		return nil, err
	}
	visits := make([]store.Visit, len(request.UserIds))
	for i, id := range request.UserIds {
		visits[i].UserID = id
	}
	return &clusterv1.ReportPresenceResponse{}, c.store.Presence.Mark(ctx, visits...)
}

func (c clusterCalls) NotifyRelations(ctx context.Context, request *clusterv1.NotifyRelationsRequest) (*clusterv1.NotifyRelationsResponse, error) {
	if err := checkUserIDs(request.UserIds...); err != nil {
		return nil, err
	}
	c.marks.changed.Store(true)
	topics := make([]string, len(request.UserIds))
	for i, id := range request.UserIds {
		topics[i] = store.RelationsTopic(id)
	}
	return &clusterv1.NotifyRelationsResponse{}, c.store.News.Publish(ctx, topics...)
}

func (c clusterCalls) SetNewGames(ctx context.Context, request *clusterv1.SetNewGamesRequest) (*clusterv1.SetNewGamesResponse, error) {
	if err := c.store.Tables.StopNewGames(ctx, request.Stopped); err != nil {
		return nil, err
	}
	totals, err := c.store.Totals(ctx, presence.OnlineSince(c.store.Now()))
	return &clusterv1.SetNewGamesResponse{PlayingCount: int32(totals.Playing)}, err
}

func checkUserIDs(userIDs ...string) error {
	if len(userIDs) > maxReported || slices.ContainsFunc(userIDs, func(id string) bool { return !ids.Valid(id) }) {
		return refusal.BadRequest.New("Name users by their ids, at most %d at a time.", maxReported)
	}
	return nil
}
