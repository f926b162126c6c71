package lobby

import (
	"context"
	"slices"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
)

// startWindow is how long after filling a table may still start its game. The table service remembers
// a game for ten minutes after its end, so within this time a game that it does not know was never played.
const startWindow = 9 * time.Minute

// reconcile brings a live table and its game into agreement, starting the game if it is due. Either side
// may be behind: a replica can die between two steps, and a Redis failover can rewind either.
func (s *Service) reconcile(ctx context.Context, t *table) (*table, error) {
	status, err := s.gameStatus(ctx, t)
	switch {
	case refusal.NoSuchTable.Matches(err) && t.State == waiting:
		return t, nil
	case refusal.NoSuchTable.Matches(err):
		status = &clusterv1.GameStatus{Players: t.Players, Ended: true}
	case err != nil:
		return nil, err
	}
	if t, err = s.adopt(ctx, t.Id, status); err != nil {
		return nil, err
	}
	for _, id := range t.LeftIds {
		if t.live() && !slices.Contains(status.GetLeftIds(), id) {
			if _, err := s.env.Table.ForfeitSeat(ctx, &clusterv1.ForfeitSeatRequest{TableId: t.Id, UserId: id}); err != nil {
				return nil, err
			}
		}
	}
	return t, nil
}

func (s *Service) gameStatus(ctx context.Context, t *table) (*clusterv1.GameStatus, error) {
	known, err := s.env.Table.GetGameStatus(ctx, &clusterv1.GetGameStatusRequest{TableId: t.Id})
	if !refusal.NoSuchTable.Matches(err) || t.State != playing || s.store.now()-t.StartTime > startWindow.Milliseconds() {
		return known.GetStatus(), err
	}
	started, err := s.env.Table.StartGame(ctx, &clusterv1.StartGameRequest{Setup: &clusterv1.GameSetup{
		TableId: t.Id, Players: t.Players, Rules: t.Settings.GetRules(), TurnTime: t.Settings.GetTurnTime(),
		Rateable: rateable(t.Settings), Code: t.Code,
	}})
	return started.GetStatus(), err
}

// freshen reconciles a table in play if it can do so promptly. If not, the table's next check will.
func (s *Service) freshen(ctx context.Context, t *table) *table {
	if t.State != playing {
		return t
	}
	ctx, cancel := context.WithTimeout(ctx, 2*askTime)
	defer cancel()
	if fresh, err := s.reconcile(ctx, t); err == nil {
		return fresh
	}
	return t
}

// adopt takes the table service's word for who plays a game and whether it is over. Leaving and ending
// are never undone, so a status that arrives late does no harm.
func (s *Service) adopt(ctx context.Context, tableID string, status *clusterv1.GameStatus) (*table, error) {
	return s.store.change(ctx, tableID, func(tx *txn, t *table) error {
		if !t.live() {
			return nil
		}
		expected := t.people()
		t.Players, t.State = status.GetPlayers(), playing
		for _, id := range t.people() {
			left := slices.Contains(status.GetLeftIds(), id)
			if left && t.hasPlayer(id) {
				tx.noteLeaver(t, id)
			}
			if !left && !slices.Contains(expected, id) {
				// The lobby had lost this seat. If its owner has taken another since, that one stands.
				elsewhere, err := tx.get(s.store.keys.seat(id))
				if err != nil {
					return err
				}
				left = elsewhere != ""
			}
			if left {
				t.LeftIds = remember(t.LeftIds, id)
			}
		}
		t.keepHost()
		if status.GetEnded() {
			t.State = finished
		}
		return nil
	})
}
