package feed

import (
	"context"
	"sync"

	"github.com/corazones-online/corazones/services/lobby/internal/hub"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
)

// openRooms is the rooms in which this replica has a stream. One that has none costs nothing.
type openRooms struct {
	mu   sync.Mutex
	byID map[string]*openRoom
}

type openRoom struct {
	room
	streams int
	stop    context.CancelFunc
	running sync.WaitGroup
}

// enter returns a stream's room, which is kept current until its last stream has left.
func (f *Feed) enter(viewer Viewer) (_ *room, leave func()) {
	f.open.mu.Lock()
	defer f.open.mu.Unlock()
	r := f.open.byID[viewer.RoomID]
	if r == nil {
		r = &openRoom{room: room{id: viewer.RoomID, club: viewer.Club, store: f.store, hub: f.hub}}
		f.open.byID[r.id] = r
		news := f.hub.NewFollower()
		news.Follow(map[string]hub.Parts{
			store.ChatTopic(store.Place{RoomID: r.id}): partRoomChat, store.RoomTopic(r.id): partLists, store.NoticesTopic: partLists,
		})
		var ctx context.Context
		ctx, r.stop = context.WithCancel(context.Background())
		r.running.Go(func() {
			defer news.Follow(nil)
			r.run(ctx, news)
		})
	}
	r.streams++
	return &r.room, func() {
		if f.open.leave(r) {
			r.stop()
			r.running.Wait()
		}
	}
}

// leave reports whether the stream was the room's last.
func (o *openRooms) leave(r *openRoom) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	if r.streams--; r.streams == 0 {
		delete(o.byID, r.id)
	}
	return r.streams == 0
}
