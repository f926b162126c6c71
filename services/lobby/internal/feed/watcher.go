package feed

import (
	"context"
	"time"

	"google.golang.org/protobuf/proto"

	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/chat"
	"github.com/corazones-online/corazones/services/lobby/internal/hub"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
)

// The parts of a stream that a topic can make stale.
const (
	partLists hub.Parts = 1 << iota
	partRoomChat
	partNotices
	partTables
	partTableChat
	partFriends
	partRelations
	partRelationsChanged // unlike partRelations, this is passed on to the client
	partPresence
	partMembership
)

// watcher decides what one lobby stream shows, and remembers what it has shown.
type watcher struct {
	*Feed
	Viewer
	room     *room
	follower *hub.Follower

	membershipDue    <-chan time.Time // nil in a fixed room
	relations        relations
	relationsChanged bool // the client is told once they have been loaded again
	shown            lobbyv1.View
	notices          *notices // those that it has shown
	roomChat         chat.Reader
	tableChats       map[string]*chat.Reader // by table id
}

// read reads the stale parts, and returns those that differ from what was shown.
func (w *watcher) read(ctx context.Context, stale hub.Parts) (*lobbyv1.View, error) {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	if w.Club && stale&partMembership != 0 {
		if err := w.checkMembership(ctx); err != nil {
			return nil, err
		}
	}
	update, room := &lobbyv1.View{}, w.room.view.Load()
	if w.addNotices(update, room.notices) {
		stale |= partRelations
	}
	w.relationsChanged = w.relationsChanged || stale&partRelationsChanged != 0
	if before := w.relations; stale&partRelations != 0 && w.relations.load(ctx, w.account, w.UserID) {
		update.RelationsChanged, w.relationsChanged = w.relationsChanged, false
		if !w.relations.equal(before) {
			stale |= partFriends | partTables | partRoomChat
			w.follow()
		}
	}
	for _, step := range []struct {
		parts hub.Parts
		read  func(context.Context, *lobbyv1.View) error
	}{
		{partRelations, w.readAccount},
		{partPresence, func(ctx context.Context, _ *lobbyv1.View) error { return w.presence.Return(ctx, w.Visit) }},
		{partTables, w.readOwnTable},
		{partTables, w.readSetAsideTable},
		{partTables, w.readWatchedTable},
		{partTables, w.readInvitations},
		{partTables | partTableChat, w.readTableChat},
		{partFriends, w.readFriends},
	} {
		if stale&step.parts != 0 {
			if err := step.read(ctx, update); err != nil {
				return nil, err
			}
		}
	}
	if w.WithoutRoom {
		return update, nil
	}
	if stale&partRoomChat != 0 {
		w.addChat(update, &w.roomChat, room.chat, nil)
	}
	if stale&partLists != 0 && room.tables != w.shown.Tables {
		update.Tables, w.shown.Tables = room.tables, room.tables
	}
	if stale&partLists != 0 && room.people != w.shown.People {
		update.People, w.shown.People = room.people, room.people
	}
	return update, nil
}

// follow names every topic that bears on what the stream shows.
func (w *watcher) follow() {
	topics := map[string]hub.Parts{
		noticesTopic(w.RoomID):         partNotices,
		store.UserTopic(w.UserID):      partTables,
		store.RelationsTopic(w.UserID): partRelations | partRelationsChanged | partMembership,
		store.DepartureTopic(w.UserID): partPresence,
	}
	if !w.WithoutRoom {
		topics[listsTopic(w.RoomID)], topics[roomChatTopic(w.RoomID)] = partLists, partRoomChat
	}
	if w.TableID != "" {
		topics[store.TableTopic(w.TableID)] = partTables
	}
	for _, id := range w.shownTables() {
		topics[store.ChatTopic(store.Place{TableID: id})] = partTableChat
	}
	for _, id := range w.relations.friendIDs {
		topics[store.UserTopic(id)] = partFriends
	}
	w.follower.Follow(topics)
}

// unannounced returns the parts that may have changed though no topic has said so.
func (w *watcher) unannounced() (parts hub.Parts) {
	if len(w.relations.friendIDs) > 0 {
		parts |= partFriends
	}
	if !w.onlyAtOwnGame() {
		parts |= partTables
	}
	return parts
}

// onlyAtOwnGame reports whether the one table that the stream shows is its user's game in play, whose topic it
// follows. That table cannot expire, as an invitation or a finished one does, so it never changes unannounced.
func (w *watcher) onlyAtOwnGame() bool {
	own := w.shown.GetOwnTable().GetTable()
	return own.GetState() == seating.Playing && own.GetId() == w.TableID &&
		w.shown.GetSetAsideTable().GetTable() == nil && len(w.shown.GetInvitations().GetInvitations()) == 0
}

func (w *watcher) readOwnTable(ctx context.Context, update *lobbyv1.View) error {
	t, err := w.store.Tables.OfUser(ctx, w.UserID)
	if t == nil && err == nil {
		// A finished table stays, for its chat and its rematch.
		t, err = w.store.Tables.Get(ctx, w.shown.GetOwnTable().GetTable().GetId())
	}
	own := &lobbyv1.OwnTable{}
	if t != nil && t.HasPlayer(w.UserID) && !t.SetAside {
		own.Table, own.Seat = t.View(w.UserID), t.SeatOf(w.UserID)
	}
	update.OwnTable = replace(&w.shown.OwnTable, own)
	return err
}

func (w *watcher) readSetAsideTable(ctx context.Context, update *lobbyv1.View) error {
	t, err := w.store.Tables.UntimedOf(ctx, w.UserID)
	aside := &lobbyv1.OwnTable{}
	if t != nil && t.SetAside {
		aside.Table, aside.Seat = t.View(w.UserID), t.SeatOf(w.UserID)
	}
	update.SetAsideTable = replace(&w.shown.SetAsideTable, aside)
	return err
}

func (w *watcher) readWatchedTable(ctx context.Context, update *lobbyv1.View) error {
	if w.TableID == "" {
		return nil
	}
	t, err := w.store.Tables.Latest(ctx, w.TableID)
	view := &lobbyv1.Table{Id: w.TableID, State: seating.Closed}
	if t != nil && t.Admits(w.UserID, w.Code) {
		view = t.View(w.UserID)
	}
	if own := w.shown.GetOwnTable().GetTable(); proto.Equal(own, view) {
		view = own // most people watch their own table, and one copy will do
	}
	update.WatchedTable = replace(&w.shown.WatchedTable, view)
	return err
}

func (w *watcher) readInvitations(ctx context.Context, update *lobbyv1.View) error {
	tables, err := w.store.Tables.Inviting(ctx, w.UserID)
	list := &lobbyv1.InvitationList{}
	for _, t := range tables {
		if invitation := t.InvitationView(w.UserID, w.store.Now()); invitation != nil && w.relations.hears(invitation.Sender) {
			list.Invitations = append(list.Invitations, invitation)
		}
	}
	update.Invitations = replace(&w.shown.Invitations, list)
	return err
}
