// Package feed serves the lobby stream. A replica reads each room once for all its streams (room.go), and
// each stream reads what is its user's own (watcher.go). Topics say when to read again.
package feed

import (
	"context"
	"math/rand/v2"
	"time"

	"google.golang.org/protobuf/proto"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/chat"
	"github.com/corazones-online/corazones/services/lobby/internal/hub"
	"github.com/corazones-online/corazones/services/lobby/internal/presence"
	"github.com/corazones-online/corazones/services/lobby/internal/rooms"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
)

const (
	heartbeatInterval = 8 * time.Second
	// updateGap is the least time between two updates of a stream. What happens within it is merged.
	updateGap = 100 * time.Millisecond
	// reviewInterval is how often a stream looks for what no topic announces, such as a friend who has gone.
	reviewInterval = 20 * time.Second
	// readTimeout bounds each reading, as the server bounds a unary call.
	readTimeout = 10 * time.Second
)

// Feed serves this replica's WatchLobby streams.
type Feed struct {
	store    *store.Store
	hub      *hub.Hub
	presence *presence.Tracker
	account  clusterv1.AccountServiceClient
	rooms    rooms.Directory
	open     openRooms
}

// New returns a feed with no streams.
func New(s *store.Store, h *hub.Hub, tracker *presence.Tracker, account clusterv1.AccountServiceClient, directory rooms.Directory) *Feed {
	return &Feed{store: s, hub: h, presence: tracker, account: account, rooms: directory, open: openRooms{byID: map[string]*openRoom{}}}
}

// Viewer is whom a stream is for, and what they watch.
type Viewer struct {
	store.Visit
	Club          bool   // the room is a club's
	WithoutRoom   bool   // they are in the room, but are not sent its lists or its chat
	TableID, Code string // of a table that they watch besides their own, if any
}

// Watch sends a snapshot and then updates, until ctx ends.
func (f *Feed) Watch(ctx context.Context, viewer Viewer, send func(*lobbyv1.WatchLobbyResponse) error) error {
	room, leave := f.enter(viewer)
	defer leave()
	w := &watcher{Feed: f, Viewer: viewer, room: room, follower: f.hub.NewFollower(), notices: noNotices, tableChats: map[string]chat.Reader{}}
	w.follow()
	defer w.follower.Follow(nil)
	defer func() { f.presence.Depart(ctx, w.Visit) }() // under the name that they have by then
	if err := f.presence.Arrive(ctx, viewer.Visit); err != nil {
		return err
	}
	// Notices that are a second old will do, but a list of people has to have this one.
	if !viewer.WithoutRoom || room.view.Load() == nil {
		if err := room.read(ctx, true); err != nil {
			return err
		}
	}
	snapshot, err := w.read(ctx, partLists|partRoomChat|partTables|partFriends|partRelations|partMembership)
	if err != nil {
		return err
	}
	if err := send(&lobbyv1.WatchLobbyResponse{Content: &lobbyv1.WatchLobbyResponse_Snapshot{Snapshot: snapshot}}); err != nil {
		return err
	}
	return w.sendUpdates(ctx, send)
}

func (w *watcher) sendUpdates(ctx context.Context, send func(*lobbyv1.WatchLobbyResponse) error) error {
	// Streams that open together, as after a restart, must not review together.
	review, silence := time.NewTicker(reviewInterval-rand.N(reviewInterval/4)), time.NewTicker(heartbeatInterval)
	defer review.Stop()
	defer silence.Stop()
	for {
		response := &lobbyv1.WatchLobbyResponse{}
		var stale hub.Parts
		select {
		case <-w.relations.reload:
			stale = partRelations
		case <-w.membershipDue:
			stale = partMembership
		case <-ctx.Done():
			return ctx.Err()
		case <-silence.C:
			response.Content = &lobbyv1.WatchLobbyResponse_Heartbeat{Heartbeat: &lobbyv1.Heartbeat{}}
		case <-review.C:
			if stale = partFriends; !w.onlyAtOwnGame() {
				stale |= partTables
			}
		case <-w.follower.Wake:
			stale = w.follower.Take()
		}
		if stale != 0 {
			update, err := w.read(ctx, stale)
			if err != nil {
				return err
			}
			if proto.Size(update) > 0 {
				response.Content = &lobbyv1.WatchLobbyResponse_Update{Update: update}
			}
		}
		if response.Content != nil {
			if err := send(response); err != nil {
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
