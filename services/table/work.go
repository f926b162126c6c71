package table

import (
	"context"
	"sync"
	"time"
)

// work owns the service's goroutines, which calls start as well as Run.
type work struct {
	ctx    context.Context
	cancel context.CancelFunc

	mu      sync.RWMutex // orders a start before the stop, or refuses it
	running sync.WaitGroup
}

func newWork() *work {
	ctx, cancel := context.WithCancel(context.Background())
	return &work{ctx: ctx, cancel: cancel}
}

// start runs job unless the work has stopped.
func (w *work) start(job func(context.Context)) {
	w.mu.RLock()
	defer w.mu.RUnlock()
	if w.ctx.Err() == nil {
		w.running.Go(func() { job(w.ctx) })
	}
}

func (w *work) stop() {
	w.mu.Lock()
	w.cancel()
	w.mu.Unlock()
	w.running.Wait()
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
