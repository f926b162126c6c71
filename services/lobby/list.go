package lobby

import (
	"context"

	"github.com/corazones-online/corazones/internal/platform/paging"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/presence"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
	"github.com/corazones-online/corazones/services/lobby/internal/tables"
)

// ListRooms lists every fixed room, and how busy it is.
func (s *Service) ListRooms(ctx context.Context, _ *lobbyv1.ListRoomsRequest) (*lobbyv1.ListRoomsResponse, error) {
	counts, err := s.store.Listings.Count(ctx, presence.OnlineSince(s.store.Now()), s.rooms.Fixed.IDs()...)
	response := &lobbyv1.ListRoomsResponse{}
	for i, r := range s.rooms.Fixed {
		response.Rooms = append(response.Rooms, &lobbyv1.Room{
			Id: r.ID, Name: r.Name, Description: r.Description, MinRating: r.MinRating, IsDefault: r.Default,
			PeopleCount: counts[i].People, TableCount: counts[i].Waiting + counts[i].Playing,
		})
	}
	return response, err
}

// ListTables lists the tables that a room shows.
func (s *Service) ListTables(ctx context.Context, request *lobbyv1.ListTablesRequest) (*lobbyv1.ListTablesResponse, error) {
	room, err := s.rooms.Enter(ctx, callerOf(ctx).UserId, request.RoomId)
	if err != nil {
		return nil, err
	}
	var after store.Position
	size, err := paging.Read(request, &after)
	if err != nil {
		return nil, err
	}
	positions, err := s.store.Listings.After(ctx, room.ID, after, size+1)
	if err == nil && !after.Playing && len(positions) <= size {
		var more []store.Position
		more, err = s.store.Listings.After(ctx, room.ID, store.Position{Playing: true}, size+1-len(positions))
		positions = append(positions, more...)
	}
	if err != nil {
		return nil, err
	}
	response := &lobbyv1.ListTablesResponse{}
	positions, response.NextPageToken = paging.Cut(positions, size, func(p store.Position) store.Position { return p })
	response.Tables, err = s.store.Listings.Views(ctx, positions)
	return response, err
}

// GetTable finds a table by its id or its code, or the caller's own.
func (s *Service) GetTable(ctx context.Context, request *lobbyv1.GetTableRequest) (_ *lobbyv1.GetTableResponse, err error) {
	userID := callerOf(ctx).UserId
	var t *seating.Table
	if !tables.Named(request.TableId, request.Code) {
		if t, err = s.seats.Current(ctx, userID); t == nil && err == nil {
			err = refusal.NoSuchTable.New("You have no seat; open or join a table first.")
		}
	} else if t, err = s.finder.Follow(ctx, userID, request.TableId, request.Code); err == nil {
		t = s.games.Refresh(ctx, t)
	}
	if err != nil {
		return nil, err
	}
	return &lobbyv1.GetTableResponse{Table: t.View(userID), Seat: t.SeatOf(userID)}, nil
}
