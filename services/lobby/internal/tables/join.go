package tables

import (
	"context"
	"errors"

	"google.golang.org/protobuf/proto"

	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/rooms"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
)

// Join seats a person at the table that a Finder has found for their request. If its start was cancelled, they
// open the table that replaces it.
func (s Seats) Join(ctx context.Context, person *lobbyv1.Person, tableID string, request *lobbyv1.JoinTableRequest) (*seating.Table, error) {
	blocks := s.newBlocks()
	return s.take(ctx, func(tx *store.Tx) (*seating.Table, error) {
		t := tx.Latest(tableID)
		if t == nil || !t.Admits(person.UserId, request.Code) {
			return nil, seating.ErrNoSuchTable
		}
		t, err := s.approach(ctx, tx, t, person, blocks)
		if err == nil {
			err = t.Join(person, request.Seat, tx.Now())
		}
		if err == nil && request.LeaveWaitingTable {
			err = leaveWaitingTable(tx, person.UserId, t.Id)
		}
		return t, err
	})
}

// Rematch seats a player of a finished table at its rematch. If there is none, or everybody has left it,
// it opens one with the same settings.
func (s Seats) Rematch(ctx context.Context, person *lobbyv1.Person, finishedID string) (*seating.Table, error) {
	blocks := s.newBlocks()
	return s.take(ctx, func(tx *store.Tx) (t *seating.Table, err error) {
		if t = tx.Latest(finishedID); t == nil {
			return nil, seating.ErrNoSuchTable
		}
		if err := t.CheckRematch(finishedID, person.UserId); err != nil {
			return nil, err
		}
		seat := t.SeatOf(person.UserId)
		if t.State == seating.Finished && !t.StartCancelled {
			if next := tx.Latest(t.RematchId); next != nil && (next.Live() || next.StartCancelled) {
				t = next
			} else if t, err = s.openRematch(ctx, tx, t, person, blocks.of(ctx, person.UserId)); err != nil {
				return nil, err
			}
		}
		if t, err = s.approach(ctx, tx, t, person, blocks); err != nil {
			return nil, err
		}
		return t, t.JoinRematch(person, seat, tx.Now())
	})
}

// approach returns the table at which a person who asks for t is to sit, unless its host would not have them.
func (s Seats) approach(ctx context.Context, tx *store.Tx, t *seating.Table, person *lobbyv1.Person, blocks blocks) (*seating.Table, error) {
	seats := t.State == seating.Waiting || t.StartCancelled
	if !seats || t.Keeps(person.UserId) || t.HostId == "" {
		return t, nil
	}
	if err := t.CheckWelcome(person, blocks.of(ctx, t.HostId)); err != nil || !t.StartCancelled {
		return t, err
	}
	if next := tx.Table(t.RematchId); next != nil && next.Live() { // the first release opened it, and left the link
		return s.approach(ctx, tx, next, person, blocks)
	}
	return s.openRematch(ctx, tx, t, person, blocks.of(ctx, person.UserId))
}

// openRematch returns a new table for the players of a finished one. The asker has yet to sit down.
func (s Seats) openRematch(
	ctx context.Context, tx *store.Tx, finished *seating.Table, asker *lobbyv1.Person, askerBlocks []string,
) (*seating.Table, error) {
	next := tx.NewTable(proto.CloneOf(finished.Settings))
	if next.Settings.ListedInClub { // or somebody who was removed from the club could keep a table on its list for good
		_, err := s.Rooms.Enter(ctx, asker.UserId, next.Settings.RoomId)
		next.Settings.ListedInClub = !errors.Is(err, rooms.ErrNoSuchRoom)
	}
	finished.OfferRematch(next, asker, askerBlocks, tx.Now())
	return next, tx.Save(finished)
}

// leaveWaitingTable frees a user's seat if it is at a waiting table other than the one that they are joining.
func leaveWaitingTable(tx *store.Tx, userID, joinedID string) error {
	own := tx.Table(tx.TableIDOf(userID))
	if own == nil || own.Id == joinedID || own.State != seating.Waiting {
		return nil
	}
	if err := own.Leave(userID); err != nil {
		return err
	}
	return tx.Save(own)
}
