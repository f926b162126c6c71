package lobby

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/protobuf/proto"

	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

const (
	waitingShown = 30
	playingShown = 20

	// However busy a room is, its lists go out once in listsInterval, and its chat once in chatInterval.
	listsInterval = time.Second
	chatInterval  = 200 * time.Millisecond
	// readTime bounds a stream's reading, as the server bounds a unary call.
	readTime = 10 * time.Second
)

// roomView is a room at one moment. It is shared and never changed, and a list that is as it was in
// the previous view keeps its pointer, so that a stream can tell without comparing.
type roomView struct {
	tables *lobbyv1.TableList
	people *lobbyv1.PeopleList
	chat   []*lobbyv1.ChatMessage
}

// feed reads a room once for all of this replica's streams in it.
type feed struct {
	roomID string
	store  *store
	hub    *hub
	view   atomic.Pointer[roomView]

	reading  sync.Mutex
	readFrom time.Time // when the last whole reading began
}

// run keeps the view current while anybody watches. A reading that fails is made good by the next.
func (f *feed) run(ctx context.Context) {
	chat := f.hub.newFollower()
	chat.follow(map[string]parts{chatTopic(place{roomID: f.roomID}): partRoomChat})
	defer chat.follow(nil)
	ticker := time.NewTicker(chatInterval)
	defer ticker.Stop()
	var told roomView
	for tick := 1; ; tick++ {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		whole := tick%int(listsInterval/chatInterval) == 0
		if said := chat.take() != 0; !whole && !said || !f.hub.followed(listsTopic(f.roomID)) || f.read(ctx, whole) != nil {
			continue
		}
		view := f.view.Load()
		if whole && (view.tables != told.tables || view.people != told.people) {
			told.tables, told.people = view.tables, view.people
			f.hub.receive(listsTopic(f.roomID))
		}
		if lastID(view.chat) != lastID(told.chat) {
			told.chat = view.chat
			f.hub.receive(roomChatTopic(f.roomID))
		}
	}
}

// read makes the view no older than this call: all of it, or only its chat. Calls that arrive together
// share a reading.
func (f *feed) read(ctx context.Context, whole bool) (err error) {
	asked := time.Now()
	ctx, cancel := context.WithTimeout(ctx, readTime)
	defer cancel()
	f.reading.Lock()
	defer f.reading.Unlock()
	if f.readFrom.After(asked) {
		return nil
	}
	began := time.Now()
	var view roomView
	if old := f.view.Load(); old != nil {
		view = *old
	}
	if view.chat, err = f.store.chat(ctx, place{roomID: f.roomID}); err != nil {
		return err
	}
	if whole {
		tables, err := f.store.tablesIn(ctx, f.roomID)
		if err != nil {
			return err
		}
		people, err := f.store.peopleIn(ctx, f.roomID)
		if err != nil {
			return err
		}
		replace(&view.tables, tables)
		replace(&view.people, people)
		f.readFrom = began
	}
	f.view.Store(&view)
	return nil
}

// tablesIn returns a bounded view of a room's tables.
func (s *store) tablesIn(ctx context.Context, roomID string) (*lobbyv1.TableList, error) {
	open, err := s.listAfter(ctx, roomID, listPosition{}, waitingShown)
	if err != nil {
		return nil, err
	}
	started, err := s.listAfter(ctx, roomID, listPosition{Playing: true}, playingShown)
	if err != nil {
		return nil, err
	}
	pipe := s.redis.Pipeline()
	waitingCount, playingCount := pipe.ZCard(ctx, s.keys.listing(roomID, waiting)), pipe.ZCard(ctx, s.keys.listing(roomID, playing))
	if _, err := pipe.Exec(ctx); err != nil {
		return nil, err
	}
	tables, err := s.listedTables(ctx, append(open, started...))
	return &lobbyv1.TableList{Tables: tables, WaitingCount: int32(waitingCount.Val()), PlayingCount: int32(playingCount.Val())}, err
}

// replace stores next in last and returns it if it differs. Otherwise it returns nil.
func replace[M proto.Message](last *M, next M) (news M) {
	if !proto.Equal(*last, next) {
		*last, news = next, next
	}
	return news
}
