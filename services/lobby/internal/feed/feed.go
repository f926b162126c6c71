// Package feed serves the lobby stream. A replica reads each room once for all its streams (room.go), and
// each stream reads what is its user's own (watcher.go). Topics say when to read again.
package feed

import (
	"context"
	"math/rand/v2"
	"time"

	"google.golang.org/protobuf/proto"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/aside"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/chat"
	"github.com/corazones-online/corazones/services/lobby/internal/hub"
	"github.com/corazones-online/corazones/services/lobby/internal/presence"
	"github.com/corazones-online/corazones/services/lobby/internal/rooms"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
)

const (
	heartbeatInterval = 8 * time.Second
	// updateGap is how long a stream rests after news. What happens within it is merged.
	updateGap = 100 * time.Millisecond
	// reviewInterval is how often a stream looks for what no topic announces, such as a friend who has gone.
	reviewInterval = 20 * time.Second
	// beat is the step in which all streams' heartbeats and reviews fall due.
	beat = 50 * time.Millisecond
	// readTimeout bounds each reading, as the server bounds a unary call.
	readTimeout = 10 * time.Second
)

var heartbeat = &lobbyv1.WatchLobbyResponse{Content: &lobbyv1.WatchLobbyResponse_Heartbeat{Heartbeat: &lobbyv1.Heartbeat{}}}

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
	w := &watcher{Feed: f, Viewer: viewer, room: room, follower: f.hub.NewFollower(), notices: noNotices, tableChats: map[string]*chat.Reader{}}
	w.follow()
	defer w.follower.Follow(nil)
	defer func() { f.presence.Depart(ctx, w.Visit) }() // under the name that they have by then
	snapshot, err := aside.Run(func() (*lobbyv1.View, error) { return w.open(ctx) })
	if err != nil {
		return err
	}
	if err := send(&lobbyv1.WatchLobbyResponse{Content: &lobbyv1.WatchLobbyResponse_Snapshot{Snapshot: snapshot}}); err != nil {
		return err
	}
	return w.sendUpdates(ctx, send)
}

// open puts the viewer in the room, and returns their snapshot.
func (w *watcher) open(ctx context.Context) (*lobbyv1.View, error) {
	if err := w.presence.Arrive(ctx, w.Visit); err != nil {
		return nil, err
	}
	// Notices that are a second old will do, but a list of people has to have this one.
	if !w.WithoutRoom || w.room.view.Load() == nil {
		if err := w.room.read(ctx, true); err != nil {
			return nil, err
		}
	}
	return w.read(ctx, partLists|partRoomChat|partTables|partFriends|partRelations|partMembership)
}

func (w *watcher) sendUpdates(ctx context.Context, send func(*lobbyv1.WatchLobbyResponse) error) error {
	// Streams that open together, as after a restart, must not review together.
	reviewAfter := reviewInterval - rand.N(reviewInterval/4)
	review, silence := time.NewTimer(onBeat(reviewAfter)), time.NewTimer(onBeat(heartbeatInterval))
	defer review.Stop()
	defer silence.Stop()
	for {
		var response *lobbyv1.WatchLobbyResponse
		var err error
		var woken bool
		select {
		case <-ctx.Done():
			err = ctx.Err()
		case <-silence.C:
			response = heartbeat
		case <-w.relations.reload:
			response, err = w.update(ctx, partRelations)
		case <-w.membershipDue:
			response, err = w.update(ctx, partMembership)
		case <-review.C:
			review.Reset(onBeat(reviewAfter))
			response, err = w.update(ctx, w.unannounced())
		case <-w.follower.Wake:
			response, err = w.update(ctx, w.follower.Take())
			woken = true
		}
		if response != nil {
			err = send(response)
			silence.Reset(onBeat(heartbeatInterval))
		}
		if err != nil {
			return err
		}
		if woken {
			select {
			case <-ctx.Done():
			case <-time.After(updateGap):
			}
		}
	}
}

// update reads the stale parts, and returns nil if none has changed.
func (w *watcher) update(ctx context.Context, stale hub.Parts) (*lobbyv1.WatchLobbyResponse, error) {
	if stale == 0 {
		return nil, nil
	}
	view, err := aside.Run(func() (*lobbyv1.View, error) { return w.read(ctx, stale) })
	if err != nil || proto.Size(view) == 0 {
		return nil, err
	}
	return &lobbyv1.WatchLobbyResponse{Content: &lobbyv1.WatchLobbyResponse_Update{Update: view}}, nil
}

// onBeat shortens a wait so that it ends on a beat. Most streams are idle, and to wake the process for each
// one's timer would cost more than what the timer is for.
func onBeat(wait time.Duration) time.Duration {
	return time.Until(time.Now().Add(wait).Truncate(beat))
}
