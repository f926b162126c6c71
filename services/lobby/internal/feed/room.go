package feed

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/protobuf/proto"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/chat"
	"github.com/corazones-online/corazones/services/lobby/internal/hub"
	"github.com/corazones-online/corazones/services/lobby/internal/presence"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
)

const (
	waitingShown = 30
	playingShown = 20
	peopleShown  = 50

	// However busy a room is, its lists go out once in listsInterval, and its chat once in chatInterval.
	listsInterval = time.Second
	chatInterval  = 200 * time.Millisecond
	// Clubs are many and mostly quiet, so their lists are read only on news, or after quietInterval for those who
	// have gone without any.
	quietInterval = 10 * time.Second
)

// These topics stay within a replica: they say that its view of a room has news.
func listsTopic(roomID string) string    { return "feed-lists:" + roomID }
func roomChatTopic(roomID string) string { return "feed-chat:" + roomID }
func noticesTopic(roomID string) string  { return "feed-notices:" + roomID }

// roomView is a room at one moment. It is shared and never changed, and a list that is as it was in
// the previous view keeps its pointer, so that a stream can tell without comparing. The lists are encoded,
// so their fields cannot be read.
type roomView struct {
	tables  *lobbyv1.TableList
	people  *lobbyv1.PeopleList
	chat    []*storedv1.ChatLine
	notices *notices
}

// room reads a room once for all of this replica's streams in it.
type room struct {
	id    string
	club  bool
	store *store.Store
	hub   *hub.Hub
	view  atomic.Pointer[roomView]

	reading  sync.Mutex
	readFrom time.Time // when the last whole reading began
}

// run keeps the view current until ctx ends. A reading that fails is made good by the next whole one.
func (r *room) run(ctx context.Context, news *hub.Follower) {
	ticker := time.NewTicker(chatInterval)
	defer ticker.Stop()
	var announced roomView
	var reader chat.Reader
	var listsStale bool
	for tick := 1; ; tick++ {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		stale := news.Take()
		listsStale = listsStale || !r.club || stale&partLists != 0 || tick%int(quietInterval/chatInterval) == 0
		whole := listsStale && tick%int(listsInterval/chatInterval) == 0
		if !whole && stale&partRoomChat == 0 {
			continue
		}
		if err := r.read(ctx, whole); err != nil {
			listsStale = true
			continue
		}
		listsStale = listsStale && !whole
		view := r.view.Load()
		if whole && (view.tables != announced.tables || view.people != announced.people) {
			announced.tables, announced.people = view.tables, view.people
			r.hub.Notify(listsTopic(r.id))
		}
		if said := reader.Read(view.chat, func(*storedv1.ChatLine) bool { return true }); len(said) > 0 {
			r.hub.Notify(roomChatTopic(r.id))
		}
		if view.notices != announced.notices {
			announced.notices = view.notices
			r.hub.Notify(noticesTopic(r.id))
		}
	}
}

// read makes the view no older than this call: all of it, or only its chat. Calls that arrive together
// share a reading.
func (r *room) read(ctx context.Context, whole bool) (err error) {
	asked := time.Now()
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	r.reading.Lock()
	defer r.reading.Unlock()
	if r.readFrom.After(asked) {
		return nil
	}
	began := time.Now()
	view := roomView{notices: noNotices}
	if old := r.view.Load(); old != nil {
		view = *old
	}
	if view.chat, err = r.store.Chats.History(ctx, store.Place{RoomID: r.id}); err != nil {
		return err
	}
	if whole {
		if err := r.readLists(ctx, &view); err != nil {
			return err
		}
		r.readFrom = began
	}
	r.view.Store(&view)
	return nil
}

func (r *room) readLists(ctx context.Context, view *roomView) error {
	waiting, err := r.store.Listings.After(ctx, r.id, store.Position{}, waitingShown)
	if err != nil {
		return err
	}
	playing, err := r.store.Listings.After(ctx, r.id, store.Position{Playing: true}, playingShown)
	if err != nil {
		return err
	}
	since := presence.OnlineSince(r.store.Now())
	counts, err := r.store.Listings.Count(ctx, since, r.id)
	if err != nil {
		return err
	}
	people, err := r.store.Presence.InRoom(ctx, r.id, since, peopleShown)
	if err != nil {
		return err
	}
	latest, err := r.store.Notices.Latest(ctx)
	if err != nil {
		return err
	}
	if !slices.Equal(latest, view.notices.list) {
		view.notices = newNotices(latest)
	}
	// A deleted account is among those who were seen until its streams have ended, or their replica is missed.
	seen := len(people)
	people = slices.DeleteFunc(people, func(p *lobbyv1.Person) bool { return view.notices.deleted(p.UserId) })
	counts[0].People -= int32(seen - len(people))
	slices.SortFunc(people, func(a, b *lobbyv1.Person) int { return compareNames(a.Name, b.Name) })
	tables, err := r.store.Listings.Views(ctx, append(waiting, playing...))
	return errors.Join(err,
		replaceEncoded(&view.tables, &lobbyv1.TableList{Tables: tables, WaitingCount: counts[0].Waiting, PlayingCount: counts[0].Playing}),
		replaceEncoded(&view.people, &lobbyv1.PeopleList{People: people, Count: counts[0].People}),
	)
}

// replaceEncoded is replace for what many streams send. It turns next into its own encoding, held as unknown
// fields, so that each stream only copies the bytes.
func replaceEncoded[M proto.Message](last *M, next M) error {
	encoded, err := proto.MarshalOptions{Deterministic: true}.Marshal(next)
	proto.Reset(next)
	next.ProtoReflect().SetUnknown(encoded)
	replace(last, next)
	return err
}

func compareNames(a, b string) int {
	return cmp.Or(cmp.Compare(strings.ToLower(a), strings.ToLower(b)), cmp.Compare(a, b))
}

// replace stores next in last and returns it if it differs. Otherwise it returns nil.
func replace[M proto.Message](last *M, next M) (changed M) {
	if !proto.Equal(*last, next) {
		*last, changed = next, next
	}
	return changed
}
