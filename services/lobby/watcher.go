package lobby

import (
	"context"
	"maps"
	"slices"

	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// watcher decides what one lobby stream shows, and remembers what it has shown.
type watcher struct {
	visit
	lobby    *Service
	feed     *feed
	follower *follower

	watchedID, code string
	circle          circle
	untold          bool // relations have changed; the client is told once the circle has them
	shown           lobbyv1.View
	heard           map[place]string // the last message dealt with in each chat that is followed
}

// look reads the stale parts, and returns those that differ from what was shown.
func (w *watcher) look(ctx context.Context, stale parts) (*lobbyv1.View, error) {
	ctx, cancel := context.WithTimeout(ctx, readTime)
	defer cancel()
	news := &lobbyv1.View{}
	w.untold = w.untold || stale&partRelationsChanged != 0
	if stale&partRelations != 0 && w.circle.load(ctx, w.lobby.env.Account, w.userID) {
		news.RelationsChanged, w.untold = w.untold, false
		stale |= partFriends | partTables | partRoomChat
		w.follow()
	}
	if stale&partTables != 0 {
		stale |= partTableChat
	}
	for _, step := range []struct {
		part parts
		read func(context.Context, *lobbyv1.View) error
	}{
		{partPresence, func(ctx context.Context, _ *lobbyv1.View) error { return w.lobby.presence.mark(ctx, w.visit) }},
		{partTables, w.readOwnTable},
		{partTables, w.readWatchedTable},
		{partTables, w.readInvitations},
		{partTableChat, w.readTableChat},
		{partFriends, w.readFriends},
	} {
		if stale&step.part != 0 {
			if err := step.read(ctx, news); err != nil {
				return nil, err
			}
		}
	}
	room := w.feed.view.Load()
	if stale&partRoomChat != 0 {
		w.hear(news, place{roomID: w.roomID}, room.chat)
	}
	if stale&partLists != 0 && room.tables != w.shown.Tables {
		news.Tables, w.shown.Tables = room.tables, room.tables
	}
	if stale&partLists != 0 && room.people != w.shown.People {
		news.People, w.shown.People = room.people, room.people
	}
	return news, nil
}

// follow names every topic that bears on what the stream shows.
func (w *watcher) follow() {
	topics := map[string]parts{
		listsTopic(w.roomID):     partLists,
		roomChatTopic(w.roomID):  partRoomChat,
		userTopic(w.userID):      partTables,
		relationsTopic(w.userID): partRelations | partRelationsChanged,
		departureTopic(w.userID): partPresence,
	}
	if w.watchedID != "" {
		topics[tableTopic(w.watchedID)] = partTables
	}
	for _, p := range w.tableChats() {
		topics[chatTopic(p)] = partTableChat
	}
	for _, id := range w.circle.friendIDs {
		topics[userTopic(id)] = partFriends
	}
	w.follower.follow(topics)
}

func (w *watcher) readOwnTable(ctx context.Context, news *lobbyv1.View) error {
	t, err := w.lobby.store.tableOf(ctx, w.userID)
	if t == nil && err == nil {
		// A finished table stays, for its chat and its rematch.
		t, err = w.lobby.store.table(ctx, w.shown.GetOwnTable().GetTable().GetId())
	}
	own := &lobbyv1.OwnTable{}
	if t != nil && t.hasPlayer(w.userID) {
		own.Table, own.Seat = t.view(w.userID), t.seatOf(w.userID)
	}
	news.OwnTable = replace(&w.shown.OwnTable, own)
	return err
}

func (w *watcher) readWatchedTable(ctx context.Context, news *lobbyv1.View) error {
	if w.watchedID == "" {
		return nil
	}
	t, err := w.lobby.store.table(ctx, w.watchedID)
	view := &lobbyv1.Table{Id: w.watchedID, State: closed}
	if t != nil && t.admits(w.userID, w.code) {
		view = t.view(w.userID)
	}
	news.WatchedTable = replace(&w.shown.WatchedTable, view)
	return err
}

func (w *watcher) readInvitations(ctx context.Context, news *lobbyv1.View) error {
	list, err := w.lobby.store.invitationsTo(ctx, w.userID)
	list = slices.DeleteFunc(list, func(i *lobbyv1.Invitation) bool { return !w.circle.hears(i.Sender.GetUserId()) })
	news.Invitations = replace(&w.shown.Invitations, &lobbyv1.InvitationList{Invitations: list})
	return err
}

// tableChats lists the tables whose chat the stream carries: those that it shows.
func (w *watcher) tableChats() (places []place) {
	for _, t := range []*lobbyv1.Table{w.shown.GetOwnTable().GetTable(), w.shown.WatchedTable} {
		if t != nil && t.State != closed {
			places = append(places, place{tableID: t.Id})
		}
	}
	return slices.Compact(places)
}

func (w *watcher) readTableChat(ctx context.Context, news *lobbyv1.View) error {
	places := w.tableChats()
	if news.OwnTable != nil || news.WatchedTable != nil {
		w.follow()
		maps.DeleteFunc(w.heard, func(p place, _ string) bool { return p.tableID != "" && !slices.Contains(places, p) })
	}
	for _, p := range places {
		history, err := w.lobby.store.chat(ctx, p)
		if err != nil {
			return err
		}
		w.hear(news, p, history)
	}
	return nil
}

// hear adds what is new in a chat's history. Until the viewer's blocks are known, all of it waits.
func (w *watcher) hear(news *lobbyv1.View, p place, history []*lobbyv1.ChatMessage) {
	if !w.circle.known() {
		return
	}
	last := slices.IndexFunc(history, func(m *lobbyv1.ChatMessage) bool { return m.Id == w.heard[p] })
	for _, message := range history[last+1:] {
		if w.circle.hears(message.Sender.GetUserId()) {
			news.Chat = append(news.Chat, message)
		}
	}
	w.heard[p] = lastID(history)
}
