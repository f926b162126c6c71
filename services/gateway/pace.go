package gateway

import (
	"context"
	"runtime"
	"sync"

	"google.golang.org/grpc/tap"
)

// paceBatch is how many requests may start before those ahead of them have had a turn.
const paceBatch = 64

// pacer keeps the HTTP/2 servers from starting requests faster than the limits can count them. Each request has
// a goroutine before it reaches any limit, and starting one is far less work than refusing one, so a flood
// would otherwise leave tens of thousands queueing for a processor or for a pool's lock.
type pacer struct {
	mu      sync.Mutex
	started int
}

// pace is called by a connection's reader for each new request. After every batch, all readers wait while one
// of them goes to the back of those queues.
func (c *connection) pace() {
	p := c.pools().pacer
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.started++; p.started%paceBatch == 0 {
		runtime.Gosched()
		c.limits.anonymous.waiting.AwaitTurn()
		c.limits.loggedIn.waiting.AwaitTurn()
	}
}

func paceGRPC(ctx context.Context, _ *tap.Info) (context.Context, error) {
	connectionOf(ctx).pace()
	return ctx, nil
}
