package tables

import (
	"context"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
)

// End closes a waiting table, or ends its game, and reports whether this call did so. moderatorID is empty for
// the operator.
func (s Seats) End(ctx context.Context, typedID, moderatorID string) (ended bool, err error) {
	ctx = store.EvenIfFull(ctx)
	t, err := s.Change(ctx, typedID, func(t *seating.Table) error {
		ended = t.State == seating.Waiting
		return t.Close(moderatorID)
	})
	if err != nil || t.State != seating.Playing {
		return ended && err == nil, err
	}
	// There must be a game to end.
	if t, err = s.Games.Reconcile(ctx, t); err != nil || !t.Live() {
		return false, err
	}
	response, err := s.Games.Service.CancelGame(ctx, &clusterv1.CancelGameRequest{TableId: t.Id, CallerRecords: true})
	if err != nil {
		return false, err
	}
	s.Games.Refresh(ctx, t) // so that its seats are free by the time of the answer
	return !response.AlreadyOver, nil
}
