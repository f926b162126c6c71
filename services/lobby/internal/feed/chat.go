package feed

import (
	"context"
	"maps"
	"slices"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/chat"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
)

// shownTables lists the tables that the stream shows, and whose chat it therefore carries.
func (w *watcher) shownTables() (tableIDs []string) {
	for _, t := range []*lobbyv1.Table{w.shown.GetOwnTable().GetTable(), w.shown.WatchedTable} {
		if t != nil && t.State != seating.Closed {
			tableIDs = append(tableIDs, t.Id)
		}
	}
	return slices.Compact(tableIDs)
}

func (w *watcher) readTableChat(ctx context.Context, update *lobbyv1.View) error {
	tableIDs := w.shownTables()
	if update.OwnTable != nil || update.WatchedTable != nil {
		w.follow()
		maps.DeleteFunc(w.tableChats, func(id string, _ *chat.Reader) bool { return !slices.Contains(tableIDs, id) })
	}
	for _, id := range tableIDs {
		history, err := w.store.Chats.History(ctx, store.Place{TableID: id})
		var t *seating.Table
		if err == nil && chat.Restricted(history) {
			t, err = w.store.Tables.Get(ctx, id)
		}
		if err != nil {
			return err
		}
		if w.tableChats[id] == nil {
			w.tableChats[id] = new(chat.Reader)
		}
		w.addChat(update, w.tableChats[id], history, t)
	}
	return nil
}

// addChat adds the messages that a reader has not had from a history, which is t's if it is restricted.
// Until the viewer's blocks are known, all of them wait.
func (w *watcher) addChat(update *lobbyv1.View, reader *chat.Reader, history []*storedv1.ChatLine, t *seating.Table) {
	if !w.relations.known() {
		return
	}
	for _, message := range reader.Read(history, func(line *storedv1.ChatLine) bool { return chat.Hears(t, w.UserID, line) }) {
		if message = w.notices.amend(message); message != nil && w.relations.hears(message.Sender) {
			update.Chat = append(update.Chat, message)
		}
	}
}
