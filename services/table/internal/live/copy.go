package live

import (
	"context"
	"math/rand/v2"
	"sync"
	"time"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/services/table/internal/game"
	"github.com/corazones-online/corazones/services/table/internal/gamelog"
)

var notStarted = &game.Game{}

// gameCopy is this replica's copy of one game. It may be behind Redis, or after a failover ahead of it.
type gameCopy struct {
	tableID string
	store   *gamelog.Store
	metrics *metrics

	onStep    func(*game.Step) // the copy has moved on by one entry; called with mu held
	onReplace func(*game.Game) // it has become a game that does not follow from the last; with mu held
	onCommit  func(*game.Step) // this replica has committed a step
	onDoubt   func()           // a commit has failed, but may have reached Redis all the same

	// busy is held across a round trip to Redis, so that this replica does not race itself.
	busy chan struct{}

	mu        sync.Mutex
	game      *game.Game
	confirmed time.Time // when the copy was last known to be current
}

func newCopy(tableID string, s *shared) *gameCopy {
	return &gameCopy{tableID: tableID, store: s.store, metrics: s.metrics, busy: make(chan struct{}, 1), game: notStarted}
}

// change is the one way in which a game moves. It returns the game as it stands afterwards. The usual move costs
// one script call and no read. But since the copy may be stale, a refusal, or a finding that there is nothing
// to do, counts only once Redis has confirmed the position.
func (c *gameCopy) change(ctx context.Context, decide game.Decision) (*game.Game, error) {
	select {
	case c.busy <- struct{}{}:
		defer func() { <-c.busy }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	for confirmed := false; ; confirmed = true {
		g := c.current()
		step, err := c.try(g, decide)
		if step != nil {
			committed, err := c.store.Commit(ctx, c.tableID, step)
			if err != nil {
				c.onDoubt()
				return nil, err
			}
			if committed {
				c.committed(step)
				return &step.Game, nil
			}
			c.metrics.conflicts.Inc()
		} else if confirmed {
			return g, err
		}
		if err := c.catchUp(ctx); err != nil {
			return nil, err
		}
	}
}

func (c *gameCopy) try(g *game.Game, decide game.Decision) (*game.Step, error) {
	now := c.store.Now()
	e, err := decide(g)
	if e == nil || err != nil {
		return nil, err
	}
	e.Time = now.UnixMilli()
	return g.Next(game.Entry{LogEntry: e, Token: rand.Uint64()})
}

func (c *gameCopy) committed(step *game.Step) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.game.Head == step.From { // else its own message came first
		c.advance(step)
	}
	c.onCommit(step)
}

// read returns the game as Redis has it.
func (c *gameCopy) read(ctx context.Context) (*game.Game, error) {
	return c.change(ctx, func(*game.Game) (*storedv1.LogEntry, error) { return nil, nil })
}

func (c *gameCopy) current() *game.Game {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.game
}

// advance moves the copy on by a step. The caller holds mu.
func (c *gameCopy) advance(step *game.Step) {
	c.game, c.confirmed = &step.Game, time.Now()
	c.onStep(step)
}
