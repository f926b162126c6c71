package tables

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
)

const erasuresAtOnce = 8

// Eraser takes the names of deleted accounts out of the lobby and its games.
type Eraser struct {
	Store   *store.Store
	Service clusterv1.TableServiceClient
	RoomIDs []string
}

// Erase takes a user's name out of every room and table that has it. ownID is the table that they had, if any.
// A repeat goes on with the tables that an earlier call did not finish.
func (e Eraser) Erase(ctx context.Context, userID, ownID string) error {
	ctx = store.EvenIfFull(ctx)
	tableIDs, err := e.Store.Names.MarkDeleted(ctx, userID, ownID)
	if err != nil {
		return err
	}
	var work errgroup.Group
	work.SetLimit(erasuresAtOnce)
	for _, id := range e.RoomIDs {
		work.Go(func() error { return e.Store.Chats.Erase(ctx, store.Place{RoomID: id}, userID) })
	}
	for _, id := range tableIDs {
		work.Go(func() error { return e.eraseAtTable(ctx, userID, id) })
	}
	if err := work.Wait(); err != nil {
		return err
	}
	// The games come last, so that a table service that is down does not keep the name in the lobby.
	for _, id := range tableIDs {
		work.Go(func() error { return e.eraseInGame(ctx, userID, id) })
	}
	return work.Wait()
}

func (e Eraser) eraseAtTable(ctx context.Context, userID, tableID string) error {
	_, err := e.Store.Tables.Change(ctx, tableID, func(_ *store.Tx, t *seating.Table) error {
		t.Forget(userID)
		return nil
	})
	if err != nil && !errors.Is(err, seating.ErrNoSuchTable) {
		return err
	}
	return e.Store.Chats.Erase(ctx, store.Place{TableID: tableID}, userID)
}

// eraseInGame does not ask whether the lobby still has the table, since a game can be kept for longer.
func (e Eraser) eraseInGame(ctx context.Context, userID, tableID string) error {
	_, err := e.Service.ForgetPlayer(ctx, &clusterv1.ForgetPlayerRequest{TableId: tableID, UserId: userID})
	if err != nil && !refusal.NoSuchTable.Matches(err) {
		return err
	}
	return e.Store.Names.MarkErased(ctx, userID, tableID)
}
