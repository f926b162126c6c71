// Package presence keeps the store told of who has a stream open on this replica.
//
// Every replica, of lobby and of table, says who is connected at each Interval. Nobody has to say who is
// not, so the users of a replica that dies go offline by themselves.
package presence

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
)

const (
	// Interval is how often a replica says who is connected.
	Interval   = 10 * time.Second
	onlineTime = 25 * time.Second
)

// OnlineSince is the earliest time at which somebody who is online now can have been seen.
func OnlineSince(now time.Time) time.Time { return now.Add(-onlineTime) }

// Of says where a user is. An untimed game keeps nobody from an invitation, so it does not count as playing.
func Of(ctx context.Context, s *store.Store, userID string) (lobbyv1.Presence, error) {
	lastSeen, err := s.Presence.LastSeen(ctx, []string{userID})
	if err != nil || lastSeen[userID].Before(OnlineSince(s.Now())) {
		return lobbyv1.Presence_PRESENCE_OFFLINE, err
	}
	t, err := s.Tables.OfUser(ctx, userID)
	if t != nil && t.State == seating.Playing && !t.Untimed() {
		return lobbyv1.Presence_PRESENCE_PLAYING, nil
	}
	return lobbyv1.Presence_PRESENCE_ONLINE, err
}

// Tracker counts this replica's streams.
type Tracker struct {
	store   *store.Store
	mu      sync.Mutex
	streams map[store.Visit]int
}

// NewTracker returns a tracker with no streams.
func NewTracker(s *store.Store) *Tracker { return &Tracker{store: s, streams: map[store.Visit]int{}} }

// Arrive counts a stream. Depart must follow, even if it fails.
func (t *Tracker) Arrive(ctx context.Context, v store.Visit) error {
	t.count(v, 1)
	return t.announce(ctx, v, store.UserTopic(v.UserID))
}

// Return puts a stream's user back in its room, after one of theirs on another replica has departed.
func (t *Tracker) Return(ctx context.Context, v store.Visit) error { return t.announce(ctx, v) }

func (t *Tracker) announce(ctx context.Context, v store.Visit, topics ...string) error {
	if err := t.store.Presence.Mark(ctx, v); err != nil {
		return err
	}
	if v.RoomID != "" {
		topics = append(topics, store.RoomTopic(v.RoomID))
	}
	return t.store.News.Publish(ctx, topics...)
}

// Depart takes a user out of a room as their last stream there ends. Any stream of theirs on another
// replica hears of it, and puts them back.
func (t *Tracker) Depart(ctx context.Context, v store.Visit) {
	if t.count(v, -1) == 0 && v.RoomID != "" {
		t.store.Presence.LeaveRoom(ctx, v)
	}
}

func (t *Tracker) count(v store.Visit, change int) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.streams[v] += change; t.streams[v] == 0 {
		delete(t.streams, v)
	}
	return t.streams[v]
}

// Renew marks every open stream.
func (t *Tracker) Renew(ctx context.Context) error {
	t.mu.Lock()
	visits := slices.Collect(maps.Keys(t.streams))
	t.mu.Unlock()
	return t.store.Presence.Mark(ctx, visits...)
}
