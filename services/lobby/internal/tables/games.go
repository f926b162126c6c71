package tables

import (
	"context"
	"slices"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/setup"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
)

// reconcileTimeout bounds a reconciliation that can be left to the table's next check.
const reconcileTimeout = 4 * time.Second

// Games keeps tables in step with their games. Either side may be behind: a replica can die between two
// steps, and a Redis failover can rewind either.
type Games struct {
	Tables  store.Tables
	Service clusterv1.TableServiceClient
}

// Reconcile brings a live table and its game into agreement, starting the game if it is due.
func (g Games) Reconcile(ctx context.Context, t *seating.Table) (*seating.Table, error) {
	game, err := g.findOrStart(ctx, t)
	switch {
	case refusal.NoSuchTable.Matches(err) && t.State == seating.Waiting:
		return t, nil
	case refusal.NoSuchTable.Matches(err):
		game = &clusterv1.GameStatus{Players: t.Players, SeatChanges: t.SeatChanges, Ended: true}
	case err != nil:
		return nil, err
	}
	if t, err = g.adopt(ctx, t, game); err != nil {
		return nil, err
	}
	for _, id := range t.LeftIds {
		if t.Live() && !slices.Contains(game.GetLeftIds(), id) {
			if _, err := g.Service.ForfeitSeat(ctx, &clusterv1.ForfeitSeatRequest{TableId: t.Id, UserId: id}); err != nil {
				return nil, err
			}
		}
	}
	for _, player := range t.Promised {
		if t, err = g.keepPromise(ctx, t.Id, player); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// Refresh reconciles a table in play if it can do so promptly. If not, the table's next check will.
func (g Games) Refresh(ctx context.Context, t *seating.Table) *seating.Table {
	if t.State != seating.Playing {
		return t
	}
	ctx, cancel := context.WithTimeout(ctx, reconcileTimeout)
	defer cancel()
	if fresh, err := g.Reconcile(ctx, t); err == nil {
		return fresh
	}
	return t
}

func (g Games) findOrStart(ctx context.Context, t *seating.Table) (*clusterv1.GameStatus, error) {
	known, err := g.Service.GetGameStatus(ctx, &clusterv1.GetGameStatusRequest{TableId: t.Id})
	if refusal.NoSuchTable.Matches(err) && t.MayStartGame(g.Tables.Now()) {
		return setup.Submit(ctx, g.Service, t.Setup())
	}
	return known.GetStatus(), err
}

func (g Games) forfeit(ctx context.Context, t *seating.Table, userID string) error {
	// There must be a game to forfeit, and one that has just ended needs no forfeit.
	t, err := g.Reconcile(ctx, t)
	if err != nil || !t.Keeps(userID) {
		return err
	}
	response, err := g.Service.ForfeitSeat(ctx, &clusterv1.ForfeitSeatRequest{TableId: t.Id, UserId: userID})
	if err == nil {
		_, err = g.adopt(ctx, t, response.Status)
	}
	return err
}

// adopt records a status that the game gave after the table was read as before.
func (g Games) adopt(ctx context.Context, before *seating.Table, game *clusterv1.GameStatus) (*seating.Table, error) {
	return g.Tables.Change(ctx, before.Id, func(tx *store.Tx, t *seating.Table) error {
		if t.Live() && t.SeatChanges == before.SeatChanges {
			// The status is not late. If it has fewer changes of seat, the game has lost them.
			t.SeatChanges = min(t.SeatChanges, game.GetSeatChanges())
		}
		tx.NoteWalkouts(t.Id, t.Adopt(game, tx.Busy))
		return nil
	})
}
