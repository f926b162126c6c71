// Package hub wakes this replica's streams when a topic that they follow has news.
package hub

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"
)

// Parts is a set of things that a stream should read again. Each kind of stream gives the bits its own meaning.
type Parts uint32

// Hub knows who follows each topic.
type Hub struct {
	mu        sync.Mutex
	followers map[string]map[*Follower]Parts // by topic
}

// Follower collects what one stream should read again. Only that stream's goroutine calls its methods.
type Follower struct {
	// Wake receives when there may be something to Take.
	Wake   chan struct{}
	hub    *Hub
	topics []string
	stale  atomic.Uint32
}

// New returns a hub with no followers.
func New() *Hub { return &Hub{followers: map[string]map[*Follower]Parts{}} }

// NewFollower returns a follower of no topics.
func (h *Hub) NewFollower() *Follower { return &Follower{hub: h, Wake: make(chan struct{}, 1)} }

// Notify wakes the followers of some topics. It never waits for a stream.
func (h *Hub) Notify(topics ...string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, topic := range topics {
		h.wake(topic)
	}
}

// NotifyAll is for when topics may have been missed.
func (h *Hub) NotifyAll() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for topic := range h.followers {
		h.wake(topic)
	}
}

func (h *Hub) wake(topic string) {
	for f, stale := range h.followers[topic] {
		f.stale.Or(uint32(stale))
		select {
		case f.Wake <- struct{}{}:
		default:
		}
	}
}

// Follow replaces the follower's topics, each with the parts that it makes stale. To miss nothing,
// follow first and read afterwards. A stream ends by following nil.
func (f *Follower) Follow(topics map[string]Parts) {
	h := f.hub
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, topic := range f.topics {
		if _, kept := topics[topic]; !kept {
			if delete(h.followers[topic], f); len(h.followers[topic]) == 0 {
				delete(h.followers, topic)
			}
		}
	}
	for topic, stale := range topics {
		if h.followers[topic] == nil {
			h.followers[topic] = map[*Follower]Parts{}
		}
		h.followers[topic][f] = stale
	}
	f.topics = slices.Collect(maps.Keys(topics))
}

// Take returns what has gone stale since it was last called.
func (f *Follower) Take() Parts { return Parts(f.stale.Swap(0)) }
