package table

import (
	"io"
	"slices"
	"time"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

const (
	// maxBehind is how many messages a stream may have waiting: a few hands' worth.
	maxBehind = 256
	// A crowd that is told all at once takes every core, and delays the other tables. So spectators are told
	// one after another: crowdSpacing apart, or closer if that would take longer than crowdSpread.
	crowdSpacing, crowdSpread = 400 * time.Microsecond, 250 * time.Millisecond
)

var errTooSlow = refusal.TooSlow.New("The stream fell too far behind; open it again with its last cursor.")

// watcher is one stream's place at a table. The table queues its messages and never waits for it.
type watcher struct {
	userID, code string
	signal       chan struct{} // there is something in the queue, or an end

	// Guarded by the table's lock.
	prompt prompt // the last that it was given
	queue  []delivery
	end    error // io.EOF once the game is over
}

type delivery struct {
	message   *tablev1.WatchTableResponse
	committed time.Time     // zero unless the message is news of a move
	hold      time.Duration // a spectator's wait for their turn
}

// join adds a watcher, and returns the game as it stands. The watcher is sent all that follows.
func (t *table) join(w *watcher) game {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.watchers = append(t.watchers, w)
	if t.game.started() {
		w.prompt = t.game.prompt(t.game.seatOf(w.userID))
		w.checkEnd(&t.game)
	}
	t.setAlarm()
	return t.game
}

func (t *table) leave(w *watcher) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.watchers = slices.DeleteFunc(t.watchers, func(o *watcher) bool { return o == w })
	t.setAlarm()
}

// take empties a watcher's queue in exchange for a spent one, and returns its end if it has come.
func (t *table) take(w *watcher, spent []delivery) ([]delivery, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	queue := w.queue
	w.queue = spent[:0]
	return queue, w.end
}

// broadcast tells every watcher of a step. The caller holds mu.
func (t *table) broadcast(s *step) {
	if len(t.watchers) == 0 {
		return
	}
	if s.from.entries == 0 {
		t.restart()
		return
	}
	public := s.update(spectator)
	spacing, ahead := min(crowdSpacing, crowdSpread/time.Duration(len(t.watchers))), time.Duration(0)
	for _, w := range t.watchers {
		viewer, message := s.seatOf(w.userID), public
		if s.hides(viewer) {
			message = s.update(viewer)
		}
		if p := s.prompt(viewer); p != w.prompt {
			if w.prompt = p; p != (prompt{}) {
				message = &tablev1.WatchTableResponse{Cursor: message.GetCursor(), Content: message.GetContent(), Prompt: p.message()}
			}
		}
		d := delivery{message: message, committed: time.UnixMilli(s.entry.GetTime())}
		if viewer == spectator {
			d.hold, ahead = ahead, ahead+spacing
		}
		w.push(d)
		w.checkEnd(&s.game)
	}
}

// restart gives every watcher a snapshot, because the game has begun or is not the one that they were
// following. The caller holds mu.
func (t *table) restart() {
	g := &t.game
	for _, w := range t.watchers {
		if g.started() && g.visibleTo(w.userID, w.code) {
			viewer := g.seatOf(w.userID)
			w.prompt = g.prompt(viewer)
			w.push(delivery{message: snapshotMessage(g, viewer, t.now())})
		}
		w.checkEnd(g)
	}
}

func (t *table) dropWatchers(cause error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, w := range t.watchers {
		w.stop(cause)
	}
}

func (w *watcher) push(d delivery) {
	switch {
	case w.end != nil:
	case len(w.queue) == maxBehind:
		w.queue = nil
		w.stop(errTooSlow)
	default:
		w.queue = append(w.queue, d)
		w.notify()
	}
}

func (w *watcher) checkEnd(g *game) {
	switch {
	case g.ended():
		w.stop(io.EOF)
	case !g.visibleTo(w.userID, w.code):
		w.stop(errNoSuchTable)
	}
}

func (w *watcher) stop(cause error) {
	if w.end == nil {
		w.end = cause
		w.notify()
	}
}

func (w *watcher) notify() {
	select {
	case w.signal <- struct{}{}:
	default:
	}
}
