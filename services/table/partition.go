package table

import (
	"context"
	"hash/crc32"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// quietFor is how long a watched game may be silent before its log is checked. A lost message is
	// noticed by the next one, but the last has no next.
	quietFor = 2 * time.Second
	// keepIdle is how long a copy that nobody here uses is kept for the next move.
	keepIdle   = 30 * time.Second
	checkBatch = 256
)

// partition is this replica's copies of one partition's games, and its subscription to their entries.
type partition struct {
	store
	lastOutage atomic.Int64 // when Redis last failed us here, in Unix milliseconds
	lastTrip   atomic.Int64 // when a round trip to it last ended
	listening  atomic.Bool

	mu          sync.Mutex
	tables      map[string]*table
	unsubscribe context.CancelFunc // nil while nothing here is watched
}

func (s *Service) partitionOf(tableID string) *partition {
	return s.partitions[partitionNumber(tableID, len(s.partitions))]
}

func partitionNumber(tableID string, partitions int) uint32 {
	return crc32.ChecksumIEEE([]byte(tableID)) % uint32(max(partitions, 1))
}

// use returns a table's copy, which is kept until release.
func (s *Service) use(tableID string) *table {
	p := s.partitionOf(tableID)
	p.mu.Lock()
	defer p.mu.Unlock()
	t := p.tables[tableID]
	if t == nil {
		t = &table{id: tableID, partition: p, service: s, busy: make(chan struct{}, 1)}
		p.tables[tableID] = t
	}
	t.users++
	return t
}

func (t *table) release() {
	p := t.partition
	p.mu.Lock()
	defer p.mu.Unlock()
	t.users--
	t.lastUsed = time.Now()
	if t.users > 0 {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	// Anybody can name a table that does not exist, so those are not kept at all.
	if !t.keeping.running && (!t.game.started() || t.game.ended()) {
		delete(p.tables, t.id)
	}
}

func (p *partition) all() []*table {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Collect(maps.Values(p.tables))
}

// subscribe makes sure that the partition's entries are being received. The caller is using a table.
func (s *Service) subscribe(p *partition) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.unsubscribe != nil {
		return
	}
	ctx, cancel := context.WithCancel(s.work.ctx)
	p.unsubscribe = cancel
	s.work.start(func(context.Context) { p.redis.Listen(ctx, p.channel, p.subscribed, p.receive) })
}

// subscribed has every game read again, for what was published while we were not listening.
func (p *partition) subscribed(live bool) {
	p.mu.Lock()
	p.listening.Store(live && p.unsubscribe != nil)
	p.mu.Unlock()
	if live {
		for _, t := range p.all() {
			t.wakeFor(reread)
		}
	}
}

func (p *partition) receive(payload string) {
	tableID, follows, encoded, ok := readMessage(payload)
	p.mu.Lock()
	t := p.tables[tableID]
	p.mu.Unlock()
	if ok && t != nil {
		t.receive(follows, encoded)
	}
}

// sweep drops idle copies, and the subscription with the last of them.
func (p *partition) sweep(now time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	maps.DeleteFunc(p.tables, func(_ string, t *table) bool { return t.users == 0 && now.Sub(t.lastUsed) > keepIdle })
	if len(p.tables) == 0 && p.unsubscribe != nil {
		p.unsubscribe()
		p.unsubscribe = nil
		p.listening.Store(false)
	}
}

// checkHeads compares each quiet, watched game with the end of its log.
func (s *Service) checkHeads(ctx context.Context) (failure error) {
	var quiet []*table
	now := time.Now()
	for _, p := range s.partitions {
		p.sweep(now)
		quiet = append(quiet, slices.DeleteFunc(p.all(), func(t *table) bool {
			t.mu.Lock()
			defer t.mu.Unlock()
			return len(t.watchers) == 0 || now.Sub(t.confirmed) < quietFor
		})...)
	}
	for batch := range slices.Chunk(quiet, checkBatch) {
		pipe, tokens := s.env.Redis.Pipeline(), make([]func() (uint64, error), len(batch))
		for i, t := range batch {
			tokens[i] = t.partition.lastToken(ctx, pipe, t.id)
		}
		_, _ = pipe.Exec(ctx) // each read has its own error, and one Cluster node may be down alone
		for i, t := range batch {
			if token, err := tokens[i](); err != nil {
				failure = err
			} else {
				t.compareHead(token)
			}
		}
	}
	return failure
}

func (t *table) compareHead(token uint64) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.game.head.token == token {
		t.confirmed = time.Now()
	} else {
		t.wake(reread)
	}
}
