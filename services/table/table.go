package table

import (
	"context"
	"math/rand/v2"
	"sync"
	"time"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
)

// table is this replica's copy of one game, and the streams that watch it here. The copy may be behind
// Redis, or after a failover ahead of it; losing it loses nothing.
type table struct {
	id        string
	partition *partition
	service   *Service

	// busy is held across a round trip to Redis, so that this replica does not race itself.
	busy chan struct{}
	hint hint

	mu         sync.Mutex
	game       game
	confirmed  time.Time // when the copy was last known to be current
	watchers   []*watcher
	attendance attendance
	keeping    keeping

	// Guarded by the partition's lock.
	users    int
	lastUsed time.Time
}

// decision returns the entry to add to a game, nil for none, or a refusal. It may be asked again.
type decision func(*game) (*storedv1.LogEntry, error)

// change is the one way in which a game moves. It returns the game as it stands afterwards, also with a
// refusal. The usual move costs one script call and no read. But since the copy may be stale, a refusal,
// or a finding that there is nothing to do, counts only once Redis has confirmed the position.
func (t *table) change(ctx context.Context, decide decision) (game, error) {
	select {
	case t.busy <- struct{}{}:
		defer func() { <-t.busy }()
	case <-ctx.Done():
		return game{}, ctx.Err()
	}
	for confirmed := false; ; confirmed = true {
		g, now, start := t.current(), t.now(), time.Now()
		next, err := g.try(decide, now)
		if next != nil {
			committed, err := t.partition.commit(ctx, t.id, next, now, t.partition.listening.Load())
			if t.partition.observe(ctx, time.Since(start), err) != nil {
				t.wakeFor(reread) // it may have been committed all the same
				return game{}, err
			}
			if committed {
				t.committed(next)
				return next.game, nil
			}
			t.service.metrics.conflicts.Inc()
		} else if confirmed {
			return g, err
		}
		if err := t.catchUp(ctx); err != nil {
			return game{}, err
		}
	}
}

func (g *game) try(decide decision, now time.Time) (*step, error) {
	e, err := decide(g)
	if e == nil || err != nil {
		return nil, err
	}
	e.Time = now.UnixMilli()
	return g.next(entry{e, rand.Uint64()})
}

// read returns the game as Redis has it.
func (t *table) read(ctx context.Context) (game, error) {
	return t.change(ctx, func(*game) (*storedv1.LogEntry, error) { return nil, nil })
}

// now is Redis's time, which every deadline and every time that is stored or shown is in. So a replica
// whose own clock is wrong plays like the others.
func (t *table) now() time.Time { return t.partition.redis.Now() }

func (t *table) current() game {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.game
}

// committed follows up a step that this replica has committed: what it made due is ours to do first.
func (t *table) committed(s *step) {
	t.service.metrics.count(s)
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.game.head == s.from { // else its own message came first
		t.advance(s)
	}
	if _, bot := s.botToMove(); bot {
		t.wake(playBots)
	}
	if s.ended() {
		t.service.outboxes.offer(t.id)
	}
}

// advance moves the copy on by a step and tells the watchers. The caller holds mu.
func (t *table) advance(s *step) {
	t.game, t.confirmed = s.game, time.Now()
	t.broadcast(s)
	t.setAlarm()
}

// catchUp brings the copy level with Redis. The caller holds busy.
func (t *table) catchUp(ctx context.Context) error {
	for {
		from, start := t.current().head, time.Now()
		log, found, err := t.partition.readAfter(ctx, t.id, from)
		if err == nil && !found {
			log, err = t.partition.readAll(ctx, t.id)
		}
		if t.partition.observe(ctx, time.Since(start), err) != nil {
			return err
		}
		if found && from.entries > 0 {
			return t.follow(from, log)
		}
		g, err := replay(log, nil)
		if err != nil {
			return err
		}
		if t.replace(from, g) {
			return nil
		}
	}
}

// follow applies the entries after a position, except those that pub/sub has brought meanwhile.
func (t *table) follow(from position, log []entry) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.confirmed = time.Now()
	for _, e := range log {
		if t.game.head == from {
			s, err := t.game.replay(e)
			if err != nil {
				return err
			}
			t.advance(s)
		}
		from = position{from.entries + 1, e.token}
	}
	return nil
}

// replace swaps the copy for a game that does not follow from it: a first load, or one after Redis has
// lost entries. It reports false if the copy has moved since the game was read.
func (t *table) replace(from position, g game) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.game.head != from {
		return false
	}
	t.game, t.confirmed = g, time.Now()
	if g.head != from {
		if from.entries > 0 {
			t.service.metrics.rewinds.Inc()
		}
		t.restart()
		t.setAlarm()
	}
	return true
}

// receive takes an entry from pub/sub. Whatever does not fit is settled by reading the log.
func (t *table) receive(follows position, encoded []byte) {
	t.mu.Lock()
	defer t.mu.Unlock()
	head, after := t.game.head, position{follows.entries + 1, tokenOf(encoded)}
	if after == head || after.entries < head.entries {
		return
	}
	if follows == head {
		if e, err := decodeEntry(encoded); err == nil {
			if s, err := t.game.replay(e); err == nil {
				t.advance(s)
				return
			}
		}
	}
	if len(t.watchers) > 0 {
		t.wake(reread)
	}
}
