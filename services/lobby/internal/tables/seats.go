// Package tables carries out seating's decisions: it finds a table, commits the change to it, and keeps
// it in step with its game in the table service.
package tables

import (
	"cmp"
	"context"

	"google.golang.org/protobuf/proto"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/rooms"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
)

// Seats gives people seats and takes them back. A table that fills has its game started.
type Seats struct {
	Tables  store.Tables
	Games   Games
	Account clusterv1.AccountServiceClient
	Rooms   rooms.Directory
}

// Current returns a user's table, or nil. It does not count a game that has just ended.
func (s Seats) Current(ctx context.Context, userID string) (*seating.Table, error) {
	t, err := s.Tables.OfUser(ctx, userID)
	if t == nil {
		return nil, err
	}
	if t = s.Games.Refresh(ctx, t); !t.Holds(userID) {
		return nil, nil
	}
	return t, nil
}

// Open seats a host at a new table.
func (s Seats) Open(ctx context.Context, host *lobbyv1.Person, settings *storedv1.TableSettings) (*seating.Table, error) {
	return s.take(ctx, func(tx *store.Tx) (*seating.Table, error) {
		ownID := tx.BusyAt(host.UserId)
		if untimedID := tx.UntimedIDOf(host.UserId); settings.Untimed && untimedID != "" {
			return nil, seating.GameSetAside(untimedID)
		}
		if ownID == "" {
			t := tx.NewTable(settings)
			return t, t.Join(host, seating.NoSeat, tx.Now())
		}
		if own := tx.Table(ownID); own != nil && own.Holds(host.UserId) && len(own.Players) == 1 && proto.Equal(own.Settings, settings) {
			return own, nil // the second click of two
		}
		return nil, seating.AlreadySeated(ownID)
	})
}

// take saves the table at which choose has seated a user.
func (s Seats) take(ctx context.Context, choose func(*store.Tx) (*seating.Table, error)) (*seating.Table, error) {
	t, err := s.Tables.Update(ctx, choose)
	if refusal.AlreadySeated.Matches(err) || refusal.GameSetAside.Matches(err) {
		// The player may have seen their game end before the lobby has heard of it.
		if other, _ := s.Tables.Get(ctx, refusal.Info(err).GetMetadata()["table_id"]); other != nil {
			s.Games.Refresh(ctx, other)
		}
		t, err = s.Tables.Update(ctx, choose)
	}
	if err != nil {
		return nil, err
	}
	return s.Games.Refresh(ctx, t), nil
}

// Change commits a decision about the table whose id a user has typed. decide may be called again.
func (s Seats) Change(ctx context.Context, typedID string, decide func(*seating.Table) error) (*seating.Table, error) {
	id, err := readID(typedID)
	if err != nil {
		return nil, err
	}
	return s.Tables.Change(ctx, id, func(_ *store.Tx, t *seating.Table) error { return decide(t) })
}

// Leave gives up a user's seat, which forfeits the game if it has started.
func (s Seats) Leave(ctx context.Context, typedID, userID string) error {
	ctx = store.EvenIfFull(ctx)
	t, err := s.Change(ctx, typedID, func(t *seating.Table) error { return t.Leave(userID) })
	if err != nil || !t.Keeps(userID) {
		return err
	}
	return s.Games.forfeit(ctx, t, userID)
}

// Free ends a user's search and gives up their seats, that of a game set aside included. It returns the id
// of their table, if they had one.
func (s Seats) Free(ctx context.Context, userID string) (string, error) {
	tableID, toLeave, err := s.Tables.Release(ctx, userID)
	for _, id := range toLeave {
		err = cmp.Or(err, s.Leave(ctx, id, userID))
	}
	return tableID, err
}
