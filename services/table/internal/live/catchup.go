package live

import (
	"context"
	"time"

	"github.com/corazones-online/corazones/services/table/internal/game"
)

// catchUp brings the copy level with Redis. The caller holds busy.
func (c *gameCopy) catchUp(ctx context.Context) error {
	for {
		from := c.current().Head
		log, found, err := c.store.ReadAfter(ctx, c.tableID, from)
		if err == nil && !found {
			log, err = c.store.Read(ctx, c.tableID)
		}
		if err != nil {
			return err
		}
		if found && from.Entries > 0 {
			return c.follow(from, log)
		}
		if g, err := game.Replay(log, nil); err != nil || c.replace(from, g) {
			return err
		}
	}
}

// follow applies the entries after a position, except those that pub/sub has brought meanwhile.
func (c *gameCopy) follow(from game.Position, log []game.Entry) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.confirmed = time.Now()
	for _, e := range log {
		if c.game.Head == from {
			step, err := c.game.Replay(e)
			if err != nil {
				return err
			}
			c.advance(step)
		}
		from = from.After(e)
	}
	return nil
}

// replace swaps the copy for a game that does not follow from it: a first load, or one after Redis has
// lost entries. It reports false if the copy has moved since the game was read.
func (c *gameCopy) replace(from game.Position, g *game.Game) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.game.Head != from {
		return false
	}
	if c.confirmed = time.Now(); g.Head != from {
		if from.Entries > 0 {
			c.metrics.rewinds.Inc()
		}
		c.game = g
		c.onReplace(g)
	}
	return true
}

// receive takes an entry from pub/sub. It reports false if the entry is news but does not fit the copy.
func (c *gameCopy) receive(follows game.Position, e game.Entry) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	head, after := c.game.Head, follows.After(e)
	if follows != head {
		return after == head || after.Entries < head.Entries
	}
	step, err := c.game.Replay(e)
	if err == nil {
		c.advance(step)
	}
	return err == nil
}

// age is how long ago the copy was last known to be current.
func (c *gameCopy) age() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return time.Since(c.confirmed)
}

// confirm reports whether the copy ends with the token with which its log does.
func (c *gameCopy) confirm(token uint64) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.game.Head.Token == token {
		c.confirmed = time.Now()
	}
	return c.game.Head.Token == token
}
