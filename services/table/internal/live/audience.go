package live

import (
	"slices"
	"sync"
	"time"

	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/services/table/internal/game"
)

// audience is the streams that watch one table here. It queues each its share of the news, and waits for none.
type audience struct {
	now func() time.Time

	mu       sync.Mutex
	game     *game.Game // as far as the watchers have been told
	watchers []*watcher
}

// join adds a watcher, and returns the game as it stands. The watcher is queued all that follows.
func (a *audience) join(w *watcher) *game.Game {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.watchers = append(a.watchers, w)
	w.prompt = a.game.Prompt(a.game.SeatOf(w.userID))
	w.checkEnd(a.game)
	return a.game
}

func (a *audience) leave(w *watcher) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.watchers = slices.DeleteFunc(a.watchers, func(other *watcher) bool { return other == w })
}

// take empties a watcher's queue, and returns its end if that has come.
func (a *audience) take(w *watcher) ([]delivery, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	queue := w.queue
	w.queue = nil
	return queue, w.end
}

// tell gives every watcher a step.
func (a *audience) tell(step *game.Step) {
	if step.From.Entries == 0 {
		a.restart(&step.Game)
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.game = &step.Game; len(a.watchers) == 0 {
		return
	}
	public := step.Update(game.Spectator)
	for _, w := range a.watchers {
		if step.Seats(w.userID) {
			// With the cursor from before the step, a stream that breaks between the two still gets its snapshot.
			w.push(delivery{message: &tablev1.WatchTableResponse{Cursor: step.From.String(), Content: public.GetContent()}})
			a.sendSnapshot(w)
			continue
		}
		viewer, message := step.SeatOf(w.userID), public
		if step.Hides(viewer) {
			message = step.Update(viewer)
		}
		if p := step.Prompt(viewer); p != w.prompt {
			if w.prompt = p; p != (game.Prompt{}) {
				message = &tablev1.WatchTableResponse{Cursor: message.GetCursor(), Content: message.GetContent(), Prompt: p.Message()}
			}
		}
		d := delivery{message: message}
		if viewer != game.Spectator { // a crowd would drown the players in the metric
			d.committed = time.UnixMilli(step.Entry.GetTime())
		}
		w.push(d)
		w.checkEnd(a.game)
	}
}

// restart gives every watcher a snapshot, because the game has begun or is not the one that they were following.
func (a *audience) restart(g *game.Game) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.game = g
	for _, w := range a.watchers {
		if !g.VisibleTo(w.userID, w.code) {
			w.stop(game.ErrNoSuchTable)
		} else if g.Started() {
			a.sendSnapshot(w)
		}
		w.checkEnd(g)
	}
}

// sendSnapshot queues the game as it stands. The caller holds mu.
func (a *audience) sendSnapshot(w *watcher) {
	viewer := a.game.SeatOf(w.userID)
	w.prompt = a.game.Prompt(viewer)
	w.push(delivery{message: snapshot(a.game, viewer, a.now())})
}

func (a *audience) dropAll(cause error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, w := range a.watchers {
		w.stop(cause)
	}
}

// hasPlayer returns the game, and whether any watcher is playing it.
func (a *audience) hasPlayer() (*game.Game, bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.game, slices.ContainsFunc(a.watchers, func(w *watcher) bool { return a.game.IsPlaying(w.userID) })
}

func (a *audience) watched() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return len(a.watchers) > 0
}

func (a *audience) addUsers(users map[string]bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, w := range a.watchers {
		users[w.userID] = true
	}
}
