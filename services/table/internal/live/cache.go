package live

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/corazones-online/corazones/services/table/internal/game"
)

// keepIdle is how long a table that nobody here uses is kept for the next move.
const keepIdle = 30 * time.Second

// cache is this replica's tables of one partition, and its subscription to their entries.
type cache struct {
	*shared
	partition int

	mu          sync.Mutex
	tables      map[string]*table
	unsubscribe context.CancelFunc // nil while nothing here is watched
}

// use returns a table, which is kept at least until release.
func (c *cache) use(tableID string) (t *table, release func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if t = c.tables[tableID]; t == nil {
		t = newTable(tableID, c.shared)
		c.tables[tableID] = t
	}
	t.users++
	return t, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		t.users--
		t.lastUsed = time.Now()
		// Anybody can name a table that does not exist, so those are not kept at all.
		if g := t.copy.current(); t.users == 0 && (!g.Started() || g.Ended()) && !t.driver.busy() {
			delete(c.tables, tableID)
		}
	}
}

func (c *cache) all() []*table {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Collect(maps.Values(c.tables))
}

// subscribe makes sure that the partition's entries are being received. The caller is using a table.
func (c *cache) subscribe() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.unsubscribe != nil {
		return
	}
	ctx, cancel := context.WithCancel(c.goroutines.ctx)
	c.unsubscribe = cancel
	c.goroutines.start(func(context.Context) { c.store.Listen(ctx, c.partition, c.rereadAll, c.receive) })
}

// rereadAll makes up for what was published while we were not listening.
func (c *cache) rereadAll() {
	for _, t := range c.all() {
		t.driver.wake(reread)
	}
}

func (c *cache) receive(tableID string, follows game.Position, e game.Entry) {
	c.mu.Lock()
	t := c.tables[tableID]
	c.mu.Unlock()
	if t != nil && !t.copy.receive(follows, e) && t.audience.watched() {
		t.driver.wake(reread)
	}
}

// dropIdle drops the tables that are not in use, and the subscription with the last of them.
func (c *cache) dropIdle() {
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.tables, func(_ string, t *table) bool {
		return t.users == 0 && time.Since(t.lastUsed) > keepIdle && !t.driver.busy()
	})
	if len(c.tables) == 0 && c.unsubscribe != nil {
		c.unsubscribe()
		c.unsubscribe = nil
	}
}
