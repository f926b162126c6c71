// Package tables carries out seating's decisions: it finds a table, commits the change to it, and keeps
// it in step with its game in the table service.
package tables

import (
	"context"

	"google.golang.org/protobuf/proto"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
)

// Seats gives people seats and takes them back. A table that fills has its game started.
type Seats struct {
	Tables store.Tables
	Games  Games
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
	return s.take(ctx, host.UserId, func(tx *store.Tx) (*seating.Table, error) {
		ownID := tx.TableIDOf(host.UserId)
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

// Join seats a person at a table that a Finder has found for them, with the code that they gave it.
func (s Seats) Join(ctx context.Context, person *lobbyv1.Person, tableID, code string, seat gamev1.Seat) (*seating.Table, error) {
	return s.take(ctx, person.UserId, func(tx *store.Tx) (*seating.Table, error) {
		t := tx.Table(tableID)
		if t == nil || !t.Admits(person.UserId, code) {
			return nil, seating.ErrNoSuchTable
		}
		return t, t.Join(person, seat, tx.Now())
	})
}

// Rematch seats a player of a finished table at its rematch. If there is none, or everybody has left it,
// it opens one with the same settings.
func (s Seats) Rematch(ctx context.Context, person *lobbyv1.Person, finishedID string) (*seating.Table, error) {
	return s.take(ctx, person.UserId, func(tx *store.Tx) (*seating.Table, error) {
		finished := tx.Table(finishedID)
		if finished == nil {
			return nil, seating.ErrNoSuchTable
		}
		next := tx.Table(finished.RematchId)
		if next == nil || !next.Live() {
			next = tx.NewTable(finished.Settings)
			finished.OfferRematch(next, person, tx.Now())
			if err := tx.Save(finished); err != nil {
				return nil, err
			}
		}
		return next, next.JoinRematch(person, finished.SeatOf(person.UserId), tx.Now())
	})
}

// take saves the table at which choose has seated a user.
func (s Seats) take(ctx context.Context, userID string, choose func(*store.Tx) (*seating.Table, error)) (*seating.Table, error) {
	t, err := s.Tables.Update(ctx, choose)
	if refusal.AlreadySeated.Matches(err) {
		// The player may have seen their game end before the lobby has heard of it.
		if _, err = s.Current(ctx, userID); err == nil {
			t, err = s.Tables.Update(ctx, choose)
		}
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
	if err != nil || !t.Holds(userID) {
		return err
	}
	return s.Games.forfeit(ctx, t, userID)
}
