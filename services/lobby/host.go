package lobby

import (
	"context"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

var errStarted = refusal.GameStarted.New("The game has started, so its seats are settled.")

// AddBot seats a bot at the caller's table.
func (s *Service) AddBot(ctx context.Context, request *lobbyv1.AddBotRequest) (*lobbyv1.AddBotResponse, error) {
	level, err := readBotLevel(request.Level)
	if err != nil {
		return nil, err
	}
	if err := checkSeat(request.Seat); err != nil {
		return nil, err
	}
	view, err := s.asHost(ctx, request.TableId, func(tx *txn, t *table) error {
		if t.at(request.Seat).GetBotLevel() == level {
			return nil
		}
		if err := t.sit(newBot(level, request.Seat), s.store.now()); err != nil {
			return err
		}
		return tx.startIfFull(t)
	})
	return &lobbyv1.AddBotResponse{Table: view}, err
}

// RemovePlayer frees a seat at the caller's table.
func (s *Service) RemovePlayer(ctx context.Context, request *lobbyv1.RemovePlayerRequest) (*lobbyv1.RemovePlayerResponse, error) {
	if request.Seat == anySeat || checkSeat(request.Seat) != nil {
		return nil, errBadSeat
	}
	view, err := s.asHost(ctx, request.TableId, func(_ *txn, t *table) error {
		id := t.at(request.Seat).GetUserId()
		switch {
		case request.UserId != "" && ids.Tidy(request.UserId) != id:
			return nil
		case t.State != waiting:
			return errStarted
		case id != "" && id != t.HostId:
			t.BarredIds = remember(t.BarredIds, id)
		}
		t.vacate(request.Seat)
		return nil
	})
	return &lobbyv1.RemovePlayerResponse{Table: view}, err
}

// asHost changes a table if the caller is its host.
func (s *Service) asHost(ctx context.Context, tableID string, edit func(*txn, *table) error) (*lobbyv1.Table, error) {
	userID := auth.CallerOf(ctx).UserID
	tableID, err := readTableID(tableID)
	if err != nil {
		return nil, err
	}
	t, err := s.store.change(ctx, tableID, func(tx *txn, t *table) error {
		switch {
		case !t.live() || !t.knownTo(userID):
			return errNoSuchTable
		case t.HostId != userID:
			return refusal.NotHost.New("Only the table's host can do this; ask them.")
		}
		return edit(tx, t)
	})
	if err != nil {
		return nil, err
	}
	return s.freshen(ctx, t).view(userID), nil
}
