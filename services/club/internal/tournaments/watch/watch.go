// Package watch streams tournaments. A replica reads SQL once a second for all its streams together.
package watch

import (
	"context"
	"sync"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/role"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/store"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/view"
)

const (
	// interval is the time between two polls, and the least between two of a stream's messages.
	interval  = time.Second
	heartbeat = 8 * time.Second
	// maxStreams is how many a replica serves.
	maxStreams = 20_000
)

// Hub has a replica's streams.
type Hub struct {
	env   role.Env
	store store.Store

	mu       sync.Mutex
	watchers map[*watcher]bool
}

// watcher is one stream. Once it is in the hub, only the poll uses its viewer and version.
type watcher struct {
	tournamentID string
	viewer       view.Viewer
	version      int64
	// news has the latest message that is yet to be sent, or nil if the tournament no longer exists to the viewer.
	news chan *tournamentv1.Tournament
}

// New returns a hub, whose streams get no news until Run.
func New(env role.Env) *Hub {
	return &Hub{env: env, store: store.New(env.SQL), watchers: map[*watcher]bool{}}
}

// Run polls until ctx ends.
func (h *Hub) Run(ctx context.Context) {
	role.Every(ctx, h.env.Log, "poll watched tournaments", interval, h.poll)
}

// Stream sends a tournament as it was just read, and then its changes until it is over.
func (h *Hub) Stream(ctx context.Context, t *store.Tournament, viewer view.Viewer, send func(*tournamentv1.WatchTournamentResponse) error) error {
	w := &watcher{tournamentID: t.ID, viewer: viewer, version: t.Version, news: make(chan *tournamentv1.Tournament, 1)}
	w.tell(viewer.Tournament(t, view.Organisers(ctx, h.env.Account, t)))
	if !h.add(w) {
		return refusal.Overloaded.New("Too many people are watching tournaments; try again in a moment.").RetryAfter(5 * time.Second)
	}
	defer h.remove(w)
	for {
		message := &tournamentv1.WatchTournamentResponse{Content: &tournamentv1.WatchTournamentResponse_Heartbeat{Heartbeat: &lobbyv1.Heartbeat{}}}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(heartbeat - interval):
		case shown := <-w.news:
			if shown == nil {
				return store.ErrNoSuchTournament
			}
			message.Content = &tournamentv1.WatchTournamentResponse_Tournament{Tournament: shown}
		}
		message.ServerTime = timestamppb.Now()
		if err := send(message); err != nil || message.GetTournament().GetEndTime() != nil {
			return err
		}
		select {
		case <-ctx.Done():
		case <-time.After(interval):
		}
	}
}

func (h *Hub) add(w *watcher) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.watchers) < maxStreams {
		h.watchers[w] = true
	}
	return h.watchers[w]
}

func (h *Hub) remove(w *watcher) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.watchers, w)
}

// byTournament returns the watchers there are now.
func (h *Hub) byTournament() map[string][]*watcher {
	h.mu.Lock()
	defer h.mu.Unlock()
	groups := map[string][]*watcher{}
	for w := range h.watchers {
		groups[w.tournamentID] = append(groups[w.tournamentID], w)
	}
	return groups
}

// tell replaces any news that the stream has not sent.
func (w *watcher) tell(shown *tournamentv1.Tournament) {
	select {
	case <-w.news:
	default:
	}
	w.news <- shown
}
