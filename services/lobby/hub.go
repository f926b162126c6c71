package lobby

import (
	"strings"
	"sync"
	"sync/atomic"
)

// A topic says what has changed and never how, so news can be merged or repeated freely, and a slow
// stream has nothing to queue.

// userTopic is a user's seat, table, invitations, ticket or arrival.
func userTopic(id string) string { return "user:" + id }

// relationsTopic is a user's friends, requests or blocks.
func relationsTopic(id string) string { return "relations:" + id }

// departureTopic is a user's last stream in some room on some replica.
func departureTopic(id string) string { return "departure:" + id }

func tableTopic(id string) string { return "table:" + id }

func chatTopic(p place) string { return "chat:" + p.String() }

// listsTopic and roomChatTopic stay within a replica: they say that its feed of a room has news.
func listsTopic(roomID string) string    { return "feed-lists:" + roomID }
func roomChatTopic(roomID string) string { return "feed-chat:" + roomID }

// parts is a set of things that a stream should read again.
type parts uint32

const (
	partLists parts = 1 << iota
	partRoomChat
	partTables
	partTableChat
	partFriends
	partRelations
	partRelationsChanged // unlike partRelations, this is passed on to the client
	partPresence

	allParts = partPresence<<1 - 1
)

// hub hands the topics that reach this replica to the streams that follow them.
type hub struct {
	mu        sync.Mutex
	followers map[string]map[*follower]parts // by topic
}

// follower collects what one stream should read again. Only that stream's goroutine calls its methods.
type follower struct {
	hub    *hub
	topics map[string]parts
	stale  atomic.Uint32
	wake   chan struct{}
}

func newHub() *hub { return &hub{followers: map[string]map[*follower]parts{}} }

func (h *hub) newFollower() *follower { return &follower{hub: h, wake: make(chan struct{}, 1)} }

// receive takes topics with spaces between them. It never waits for a stream.
func (h *hub) receive(topics string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for topic := range strings.FieldsSeq(topics) {
		h.wake(topic)
	}
}

// wakeAll is for when topics may have been missed.
func (h *hub) wakeAll() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for topic := range h.followers {
		h.wake(topic)
	}
}

func (h *hub) wake(topic string) {
	for f, stale := range h.followers[topic] {
		f.stale.Or(uint32(stale))
		select {
		case f.wake <- struct{}{}:
		default:
		}
	}
}

func (h *hub) followed(topic string) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.followers[topic]) > 0
}

// follow replaces the follower's topics, each with the parts that it makes stale. To miss nothing,
// follow first and read afterwards. A stream ends by following nil.
func (f *follower) follow(topics map[string]parts) {
	h := f.hub
	h.mu.Lock()
	defer h.mu.Unlock()
	for topic := range f.topics {
		if _, kept := topics[topic]; !kept {
			if delete(h.followers[topic], f); len(h.followers[topic]) == 0 {
				delete(h.followers, topic)
			}
		}
	}
	for topic, stale := range topics {
		if h.followers[topic] == nil {
			h.followers[topic] = map[*follower]parts{}
		}
		h.followers[topic][f] = stale
	}
	f.topics = topics
}

// take returns what has gone stale since it was last called.
func (f *follower) take() parts { return parts(f.stale.Swap(0)) }
