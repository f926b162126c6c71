package lobby

import (
	"context"

	"github.com/corazones-online/corazones/internal/platform/ids"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/limit"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
)

// AskForSeat asks the host of a game in play for a seat.
func (s *Service) AskForSeat(ctx context.Context, request *lobbyv1.AskForSeatRequest) (*lobbyv1.AskForSeatResponse, error) {
	caller := callerOf(ctx)
	t, err := s.finder.Follow(ctx, caller.UserId, request.TableId, request.Code)
	if err != nil {
		return nil, err
	}
	err = s.limiter.Do(ctx, limit.SeatRequests, caller.UserId, func() (err error) {
		if err = s.checkRating(ctx, t, caller); err == nil {
			t, err = s.seats.AskForSeat(ctx, caller, t.Id)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return &lobbyv1.AskForSeatResponse{Table: t.View(caller.UserId)}, nil
}

// GiveSeat seats somebody who has asked at the caller's table.
func (s *Service) GiveSeat(ctx context.Context, request *lobbyv1.GiveSeatRequest) (*lobbyv1.GiveSeatResponse, error) {
	hostID, userID := callerOf(ctx).UserId, ids.Tidy(request.UserId)
	if userID == "" {
		return nil, errNoUserID
	}
	if err := seating.CheckSeat(request.Seat); err != nil {
		return nil, err
	}
	t, err := s.seats.GiveSeat(ctx, hostID, request.TableId, userID, request.Seat)
	if err != nil {
		return nil, err
	}
	return &lobbyv1.GiveSeatResponse{Table: t.View(hostID)}, nil
}

// RefuseSeat turns down somebody who has asked at the caller's table.
func (s *Service) RefuseSeat(ctx context.Context, request *lobbyv1.RefuseSeatRequest) (*lobbyv1.RefuseSeatResponse, error) {
	hostID, userID := callerOf(ctx).UserId, ids.Tidy(request.UserId)
	if userID == "" {
		return nil, errNoUserID
	}
	t, err := s.seats.Change(ctx, request.TableId, func(t *seating.Table) error { return t.RefuseSeat(hostID, userID, s.store.Now()) })
	if err != nil {
		return nil, err
	}
	return &lobbyv1.RefuseSeatResponse{Table: t.View(hostID)}, nil
}
