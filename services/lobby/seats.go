package lobby

import (
	"cmp"
	"context"
	"errors"

	"github.com/corazones-online/corazones/internal/platform/ids"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/limit"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
)

// OpenTable opens a table with the caller as its host.
func (s *Service) OpenTable(ctx context.Context, request *lobbyv1.OpenTableRequest) (*lobbyv1.OpenTableResponse, error) {
	caller := callerOf(ctx)
	room, err := s.rooms.Enter(ctx, caller.UserId, request.RoomId)
	if err != nil {
		return nil, err
	}
	request.Rules = cmp.Or(request.Rules, room.Rules)
	settings, err := seating.ReadSettings(room.ID, request)
	if err != nil {
		return nil, err
	}
	if room.Club {
		seating.PlaceInClub(settings)
	}
	settings.AllowPrograms = settings.AllowPrograms || caller.Program
	if err := room.CheckRating(ctx, s.env.Rating, caller); err != nil {
		return nil, err
	}
	if err := s.limiter.Spend(ctx, limit.NewTables, caller.UserId); err != nil {
		return nil, err
	}
	t, err := s.seats.Open(ctx, caller, settings)
	if err != nil {
		return nil, err
	}
	return &lobbyv1.OpenTableResponse{Table: t.View(caller.UserId), Seat: t.SeatOf(caller.UserId)}, nil
}

// JoinTable seats the caller.
func (s *Service) JoinTable(ctx context.Context, request *lobbyv1.JoinTableRequest) (*lobbyv1.JoinTableResponse, error) {
	caller := callerOf(ctx)
	if err := seating.CheckSeat(request.Seat); err != nil {
		return nil, err
	}
	t, err := s.finder.Follow(ctx, caller.UserId, request.TableId, request.Code)
	if err == nil {
		t = s.games.Refresh(ctx, t) // its start may have just been cancelled
		err = s.checkRating(ctx, t, caller)
	}
	if err == nil && t.StartCancelled {
		err = s.limiter.Spend(ctx, limit.NewTables, caller.UserId)
	}
	if err == nil {
		t, err = s.seats.Join(ctx, caller, t.Id, request)
	}
	if errors.Is(err, seating.ErrNoSuchTable) {
		// That it started without them is all that an invitee may still learn of a private table.
		if t, _ := s.store.Tables.Get(ctx, ids.Tidy(request.TableId)); t != nil && t.State == seating.Playing && t.Invitation(caller.UserId) != nil {
			err = seating.ErrTableFull
		}
	}
	if err != nil {
		return nil, err
	}
	return &lobbyv1.JoinTableResponse{Table: t.View(caller.UserId), Seat: t.SeatOf(caller.UserId)}, nil
}

// checkRating holds a user to the floor of a table's room, unless they have had a seat there or at the table
// that it follows.
func (s *Service) checkRating(ctx context.Context, t *seating.Table, person *lobbyv1.Person) error {
	if id := person.UserId; t.Keeps(id) || t.KeepsSeatFor(id) || t.Returning(id) {
		return nil
	}
	room, _ := s.rooms.Fixed.Find(t.Settings.GetRoomId()) // a club's room has no floor, nor has one that is gone
	return room.CheckRating(ctx, s.env.Rating, person)
}

// LeaveTable gives up the caller's seat, or their request for one.
func (s *Service) LeaveTable(ctx context.Context, request *lobbyv1.LeaveTableRequest) (*lobbyv1.LeaveTableResponse, error) {
	return &lobbyv1.LeaveTableResponse{}, s.seats.Leave(ctx, request.TableId, callerOf(ctx).UserId)
}

// Rematch seats the caller at the successor of a finished table.
func (s *Service) Rematch(ctx context.Context, request *lobbyv1.RematchRequest) (*lobbyv1.RematchResponse, error) {
	caller, finishedID := callerOf(ctx), ids.Tidy(request.TableId)
	t, err := s.finder.Follow(ctx, caller.UserId, finishedID, "")
	if err == nil && t.State == seating.Playing && t.HasPlayer(caller.UserId) {
		t, err = s.games.Reconcile(ctx, t) // its game may have just ended
	}
	if err != nil {
		return nil, err
	}
	if err := t.CheckRematch(finishedID, caller.UserId); err != nil {
		return nil, err
	}
	if err := s.limiter.Spend(ctx, limit.NewTables, caller.UserId); err != nil {
		return nil, err
	}
	if t, err = s.seats.Rematch(ctx, caller, finishedID); err != nil {
		return nil, err
	}
	return &lobbyv1.RematchResponse{Table: t.View(caller.UserId), Seat: t.SeatOf(caller.UserId)}, nil
}

// AddBot seats a bot at the caller's table.
func (s *Service) AddBot(ctx context.Context, request *lobbyv1.AddBotRequest) (*lobbyv1.AddBotResponse, error) {
	level, err := seating.ReadBotLevel(request.Level)
	if err = cmp.Or(err, seating.CheckSeat(request.Seat)); err != nil {
		return nil, err
	}
	userID := callerOf(ctx).UserId
	t, err := s.seats.Change(ctx, request.TableId, func(t *seating.Table) error { return t.AddBot(userID, level, request.Seat, s.store.Now()) })
	if err != nil {
		return nil, err
	}
	return &lobbyv1.AddBotResponse{Table: s.games.Refresh(ctx, t).View(userID)}, nil
}

// RemovePlayer frees a seat at the caller's table.
func (s *Service) RemovePlayer(ctx context.Context, request *lobbyv1.RemovePlayerRequest) (*lobbyv1.RemovePlayerResponse, error) {
	if request.Seat == seating.NoSeat || seating.CheckSeat(request.Seat) != nil {
		return nil, seating.ErrBadSeat
	}
	userID := callerOf(ctx).UserId
	t, err := s.seats.Change(ctx, request.TableId, func(t *seating.Table) error { return t.Remove(userID, request.Seat, request.UserId) })
	if err != nil {
		return nil, err
	}
	return &lobbyv1.RemovePlayerResponse{Table: s.games.Refresh(ctx, t).View(userID)}, nil
}
