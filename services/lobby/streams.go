package lobby

import (
	"context"

	"google.golang.org/grpc"

	"github.com/corazones-online/corazones/internal/platform/aside"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/feed"
	"github.com/corazones-online/corazones/services/lobby/internal/limit"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
	"github.com/corazones-online/corazones/services/lobby/internal/tables"
)

// WatchLobby streams a room and the caller's own news.
func (s *Service) WatchLobby(request *lobbyv1.WatchLobbyRequest, stream grpc.ServerStreamingServer[lobbyv1.WatchLobbyResponse]) error {
	ctx := stream.Context()
	viewer, err := aside.Run(func() (feed.Viewer, error) { return s.admitViewer(ctx, request) })
	if err != nil {
		return err
	}
	return s.feed.Watch(ctx, viewer, stream.Send)
}

// admitViewer checks that the caller may see the room and the table that they ask for.
func (s *Service) admitViewer(ctx context.Context, request *lobbyv1.WatchLobbyRequest) (feed.Viewer, error) {
	caller := callerOf(ctx)
	room, err := s.rooms.Enter(ctx, caller.UserId, request.RoomId)
	if err != nil {
		return feed.Viewer{}, err
	}
	viewer := feed.Viewer{Visit: store.VisitOf(caller, room.ID), Club: room.Club, WithoutRoom: request.WithoutRoom}
	if tables.Named(request.TableId, request.Code) {
		t, err := s.finder.Follow(ctx, caller.UserId, request.TableId, request.Code)
		if err != nil {
			return feed.Viewer{}, err
		}
		viewer.TableID, viewer.Code = t.Id, request.Code
	}
	return viewer, nil
}

// QuickMatch searches for a table for as long as the stream is open.
func (s *Service) QuickMatch(request *lobbyv1.QuickMatchRequest, stream grpc.ServerStreamingServer[lobbyv1.QuickMatchResponse]) error {
	ctx, caller := stream.Context(), callerOf(stream.Context())
	switch {
	case caller.Guest:
		return refusal.NotForGuests.New("Quick match is not for guests; register, or open a table and add bots.")
	case caller.Program:
		return refusal.NoPrograms.New("Quick match is for people; join a table with allow_programs, or open one.")
	}
	bots, err := seating.ReadBotLevel(request.BotLevel)
	if err != nil {
		return err
	}
	if !request.FillWithBots {
		bots = gamev1.BotLevel_BOT_LEVEL_UNSPECIFIED
	}
	return s.limiter.Do(ctx, limit.Searches, caller.UserId, func() error { return s.searches.Search(ctx, caller, bots, stream.Send) })
}
