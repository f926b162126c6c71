package lobby

import (
	"math/rand/v2"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/ids"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

const (
	heartbeatInterval = 8 * time.Second
	// updateGap is the least time between two updates of a stream. What happens within it is merged.
	updateGap = 100 * time.Millisecond
	// reviewInterval is how often a stream looks for what no topic announces, such as a friend who has gone.
	reviewInterval = 20 * time.Second
)

// WatchLobby streams a room and the caller's own news.
func (s *Service) WatchLobby(request *lobbyv1.WatchLobbyRequest, stream grpc.ServerStreamingServer[lobbyv1.WatchLobbyResponse]) error {
	ctx := stream.Context()
	room, err := s.rooms.find(request.RoomId)
	if err != nil {
		return err
	}
	w := &watcher{
		lobby: s, visit: visitBy(auth.CallerOf(ctx), room.ID), feed: s.feeds[room.ID], follower: s.hub.newFollower(),
		heard: map[place]string{},
	}
	if ids.Tidy(request.TableId) != "" || ids.TidyCode(request.Code) != "" {
		t, err := s.find(ctx, w.userID, request.TableId, request.Code)
		if err != nil {
			return err
		}
		w.watchedID, w.code = t.Id, request.Code
	}
	w.follow()
	defer w.follower.follow(nil)
	defer s.presence.depart(ctx, w.visit)
	if err := s.presence.arrive(ctx, w.visit); err != nil {
		return err
	}
	if err := w.feed.read(ctx, true); err != nil {
		return err
	}
	snapshot, err := w.look(ctx, allParts&^(partRelationsChanged|partPresence))
	if err != nil {
		return err
	}
	if err := stream.Send(&lobbyv1.WatchLobbyResponse{Content: &lobbyv1.WatchLobbyResponse_Snapshot{Snapshot: snapshot}}); err != nil {
		return err
	}
	return w.sendUpdates(stream)
}

func (w *watcher) sendUpdates(stream grpc.ServerStreamingServer[lobbyv1.WatchLobbyResponse]) error {
	ctx, interval := stream.Context(), w.lobby.store.span(reviewInterval)
	// Streams that open together, as after a restart, must not review together.
	review, silence := time.NewTicker(interval-rand.N(interval/4)), time.NewTicker(heartbeatInterval)
	defer review.Stop()
	defer silence.Stop()
	for {
		response := &lobbyv1.WatchLobbyResponse{}
		var stale parts
		select {
		case <-w.circle.reload:
			stale = partRelations
		case <-ctx.Done():
			return ctx.Err()
		case <-silence.C:
			response.Content = &lobbyv1.WatchLobbyResponse_Heartbeat{Heartbeat: &lobbyv1.Heartbeat{}}
		case <-review.C:
			stale = partTables | partFriends
		case <-w.follower.wake:
			stale = w.follower.take()
		}
		if stale != 0 {
			update, err := w.look(ctx, stale)
			if err != nil {
				return err
			}
			if proto.Size(update) > 0 {
				response.Content = &lobbyv1.WatchLobbyResponse_Update{Update: update}
			}
		}
		if response.Content != nil {
			if err := stream.Send(response); err != nil {
				return err
			}
			silence.Reset(heartbeatInterval)
		}
		select {
		case <-ctx.Done():
		case <-time.After(updateGap):
		}
	}
}
