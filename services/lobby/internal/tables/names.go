package tables

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
)

const revisionsAtOnce = 8

// Names revises every room, table and game that has a user's name, once they are deleted, banned or renamed.
// Each of those is safe to repeat.
type Names struct {
	Store   *store.Store
	Service clusterv1.TableServiceClient
	RoomIDs []string // of the fixed rooms
}

// revision is what becomes of one user, in each kind of place.
type revision struct {
	userID string
	leftID string          // the table that they have just been taken from, if any
	sender *lobbyv1.Person // of their messages, or nil to remove those
	table  func(*seating.Table)
	game   func(ctx context.Context, tableID string) error
}

// Erase takes out a deleted account. A repeat goes on with the tables that an earlier call did not finish.
func (n Names) Erase(ctx context.Context, userID, leftID string) error {
	if err := n.Store.Notices.Post(store.EvenIfFull(ctx), store.Deleted, userID); err != nil {
		return err
	}
	return n.revise(ctx, revision{
		userID: userID, leftID: leftID,
		table: func(t *seating.Table) { t.Forget(userID) },
		game: func(ctx context.Context, tableID string) error {
			_, err := n.Service.ForgetPlayer(ctx, &clusterv1.ForgetPlayerRequest{TableId: tableID, UserId: userID})
			if err != nil && !refusal.NoSuchTable.Matches(err) {
				return err
			}
			return n.Store.Names.MarkErased(ctx, userID, tableID)
		},
	})
}

// Ban takes out a banned user's messages, invitations and requests. It renames them too, since they may have been
// renamed just before.
func (n Names) Ban(ctx context.Context, person *lobbyv1.Person, leftID string) error {
	if err := n.Store.Notices.Post(store.EvenIfFull(ctx), store.Banned, person.UserId); err != nil {
		return err
	}
	return n.revise(ctx, revision{
		userID: person.UserId, leftID: leftID, game: n.renameInGame(person),
		table: func(t *seating.Table) {
			t.DropOffers(person.UserId)
			t.Rename(person)
		},
	})
}

// Rename puts a user's new name and kind in place of the old.
func (n Names) Rename(ctx context.Context, person *lobbyv1.Person) error {
	if err := n.Store.Notices.PostRenamed(store.EvenIfFull(ctx), person); err != nil {
		return err
	}
	return n.revise(ctx, revision{
		userID: person.UserId, sender: person, game: n.renameInGame(person),
		table: func(t *seating.Table) { t.Rename(person) },
	})
}

func (n Names) renameInGame(person *lobbyv1.Person) func(context.Context, string) error {
	return func(ctx context.Context, tableID string) error {
		_, err := n.Service.RenamePlayer(ctx, &clusterv1.RenamePlayerRequest{TableId: tableID, Player: seating.PlayerOf(person, seating.NoSeat)})
		return err
	}
}

func (n Names) revise(ctx context.Context, r revision) error {
	ctx = store.EvenIfFull(ctx)
	tableIDs, err := n.Store.Names.Tables(ctx, r.userID, r.leftID)
	if err != nil {
		return err
	}
	roomIDs, err := n.Store.Names.Rooms(ctx, r.userID, n.RoomIDs)
	if err != nil {
		return err
	}
	var work errgroup.Group
	work.SetLimit(revisionsAtOnce)
	for _, id := range roomIDs {
		work.Go(func() error { return n.Store.Chats.Revise(ctx, store.Place{RoomID: id}, r.userID, r.sender) })
	}
	for _, id := range tableIDs {
		work.Go(func() error { return n.reviseTable(ctx, r, id) })
	}
	if err := work.Wait(); err != nil {
		return err
	}
	// The games come last, so that a table service that is down does not keep the name in the lobby. A game can
	// be kept for longer than its table, so each is asked for.
	for _, id := range tableIDs {
		work.Go(func() error { return r.game(ctx, id) })
	}
	return work.Wait()
}

func (n Names) reviseTable(ctx context.Context, r revision, tableID string) error {
	_, err := n.Store.Tables.Change(ctx, tableID, func(_ *store.Tx, t *seating.Table) error {
		r.table(t)
		return nil
	})
	if err != nil && !errors.Is(err, seating.ErrNoSuchTable) {
		return err
	}
	return n.Store.Chats.Revise(ctx, store.Place{TableID: tableID}, r.userID, r.sender)
}
