package feed

import (
	"google.golang.org/protobuf/proto"

	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
)

// notices is who has lately been deleted, banned or renamed. Streams share it, so it never changes.
type notices struct {
	list   []store.Notice
	byUser map[noticeKey]store.Notice
}

type noticeKey struct {
	kind   store.NoticeKind
	userID string
}

var noNotices = &notices{}

func newNotices(list []store.Notice) *notices {
	n := &notices{list, map[noticeKey]store.Notice{}}
	for _, notice := range list {
		n.byUser[noticeKey{notice.Kind, notice.Person().UserId}] = notice
	}
	return n
}

func (n *notices) deleted(userID string) bool {
	_, ok := n.byUser[noticeKey{store.Deleted, userID}]
	return ok
}

// amend returns a message as the notices leave it, or nil. A stream can read a notice before the history that it
// concerns has been revised, and its client would then keep what it had just been told to correct.
func (n *notices) amend(message *lobbyv1.ChatMessage) *lobbyv1.ChatMessage {
	senderID := message.Sender.GetUserId()
	since := func(kind store.NoticeKind) (store.Notice, bool) {
		notice, ok := n.byUser[noticeKey{kind, senderID}]
		return notice, ok && !notice.Time.Before(message.SendTime.AsTime())
	}
	if _, banned := since(store.Banned); banned || n.deleted(senderID) {
		return nil
	}
	if notice, renamed := since(store.Renamed); renamed {
		message = proto.CloneOf(message)
		message.Sender = notice.Person()
	}
	return message
}

// addNotices adds those that the stream has not shown yet, and reports whether one is about its user or a friend.
func (w *watcher) addNotices(update *lobbyv1.View, latest *notices) (related bool) {
	if latest == w.notices {
		return false
	}
	for key, notice := range latest.byUser {
		if w.notices.byUser[key] == notice {
			continue
		}
		related = related || w.relations.users[key.userID] != nil
		switch key.kind {
		case store.Deleted:
			update.DeletedUserIds = append(update.DeletedUserIds, key.userID)
		case store.Banned:
			update.BannedUserIds = append(update.BannedUserIds, key.userID)
		case store.Renamed:
			update.RenamedPeople = append(update.RenamedPeople, notice.Person())
		}
	}
	w.notices = latest
	return related
}
