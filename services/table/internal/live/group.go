package live

import (
	"context"
	"sync"
)

// group owns goroutines that may be started at any time, even while it is stopping. A WaitGroup alone forbids that.
type group struct {
	ctx    context.Context
	cancel context.CancelFunc

	mu      sync.RWMutex // orders a start before the stop, or refuses it
	running sync.WaitGroup
}

func newGroup() *group {
	ctx, cancel := context.WithCancel(context.Background())
	return &group{ctx: ctx, cancel: cancel}
}

// start runs job unless the group has stopped.
func (g *group) start(job func(context.Context)) {
	g.mu.RLock()
	defer g.mu.RUnlock()
	if g.ctx.Err() == nil {
		g.running.Go(func() { job(g.ctx) })
	}
}

func (g *group) stop() {
	g.mu.Lock()
	g.cancel()
	g.mu.Unlock()
	g.running.Wait()
}
