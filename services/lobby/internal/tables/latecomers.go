package tables

import (
	"context"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
)

// AskForSeat puts a person's request to the host of the table that a Finder has found for them.
func (s Seats) AskForSeat(ctx context.Context, person *lobbyv1.Person, tableID string) (*seating.Table, error) {
	blocks := s.newBlocks()
	return s.take(ctx, func(tx *store.Tx) (*seating.Table, error) {
		t := tx.Table(tableID)
		if t == nil {
			return nil, seating.ErrNoSuchTable
		}
		if err := t.AskForSeat(person, blocks.of(ctx, t.HostId), tx.Now()); err != nil {
			return nil, err
		}
		if at := tx.BusyAt(person.UserId); at != "" && at != t.Id {
			return nil, seating.AlreadySeated(at)
		}
		return t, nil
	})
}

// GiveSeat seats a latecomer for the host. The promise is stored before the game is told, so the latecomer
// takes no other seat in between, and if this replica dies the table's next check tells the game.
func (s Seats) GiveSeat(ctx context.Context, hostID, typedID, userID string, seat gamev1.Seat) (*seating.Table, error) {
	hostBlocks := s.newBlocks().of(ctx, hostID)
	t, err := s.Change(ctx, typedID, func(t *seating.Table) error { return t.PromiseSeat(hostID, userID, seat, hostBlocks, s.Tables.Now()) })
	if refusal.AlreadySeated.Matches(err) { // where is none of the host's business
		return nil, refusal.CannotGiveSeat.New("This user has sat down at another table.")
	}
	if err == nil {
		t, err = s.Games.Reconcile(ctx, t)
	}
	if err == nil && !t.HasPlayer(userID) {
		err = refusal.CannotGiveSeat.New("The game cannot take this user in that seat; it may have just ended.")
	}
	return t, err
}

// keepPromise tells a game of a latecomer's seat, which is safe to repeat, and records its answer.
func (g Games) keepPromise(ctx context.Context, tableID string, player *gamev1.Player) (*seating.Table, error) {
	response, err := g.Service.GiveSeat(ctx, &clusterv1.GiveSeatRequest{TableId: tableID, Player: player})
	// A table service of the first release does not have the call.
	refused := refusal.CannotGiveSeat.Matches(err) || refusal.GameOver.Matches(err) || status.Code(err) == codes.Unimplemented
	if err != nil && !refused {
		return nil, err
	}
	return g.Tables.Change(ctx, tableID, func(tx *store.Tx, t *seating.Table) error {
		if !refused {
			tx.NoteWalkouts(t.Id, t.Adopt(response.Status, tx.Busy))
		}
		t.BreakPromise(player.UserId) // unless it was kept, and so is a promise no longer
		return nil
	})
}
