package live

import (
	"io"
	"time"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/services/table/internal/game"
)

// maxBehind is how many messages a stream may have waiting: a few hands' worth.
const maxBehind = 256

var errTooSlow = refusal.TooSlow.New("The stream fell too far behind; open it again with its last cursor.")

// watcher is one stream's queue.
type watcher struct {
	userID, code string
	signal       chan struct{} // there is something in the queue, or an end

	// Guarded by the audience's lock.
	prompt game.Prompt // the last that it was given
	queue  []delivery
	end    error // io.EOF once the game is over
}

type delivery struct {
	message   *tablev1.WatchTableResponse
	committed time.Time // zero unless the message tells a player of a move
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

func (w *watcher) checkEnd(g *game.Game) {
	switch {
	case g.Ended():
		w.stop(io.EOF)
	case !g.VisibleTo(w.userID, w.code):
		w.stop(game.ErrNoSuchTable)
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
