package gateway

import (
	"sync"
	"time"

	"github.com/corazones-online/corazones/internal/platform/quota"
)

// backlogUnit is the step in which a backlog is counted, so that an ordinary one takes no shared lock.
const backlogUnit = 8 * kib

// backlog counts a connection's gRPC responses that are not yet written. Only closing the connection makes
// grpc-go let go of them.
type backlog struct {
	conn *connection

	mu     sync.Mutex
	closed bool
	bytes  int
	// lasting is the part that counts. For a proxy that is what has been there for a whole sendGrace, since
	// everybody's responses pile up on its connection for a moment, and closing it ends everybody's calls.
	lasting int
	// While a proxy's backlog is being timed, least is the smallest that it has been.
	timing bool
	least  int
	slots  []*quota.Slot
}

func (b *backlog) add(bytes int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.bytes += bytes
	b.least = min(b.least, b.bytes)
	if !b.conn.proxy || b.bytes < b.lasting {
		b.lasting = b.bytes
	}
	b.count()
}

func (b *backlog) endGrace() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.timing, b.lasting = false, b.least
	b.count()
}

func (b *backlog) close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed = true
	b.count()
}

func (b *backlog) count() {
	units := b.lasting / backlogUnit
	if b.closed {
		units = 0
	} else if !b.timing && b.bytes/backlogUnit > units {
		b.timing, b.least = true, b.bytes
		time.AfterFunc(sendGrace, b.endGrace)
	}
	for len(b.slots) < units {
		slot, _ := b.conn.pools().backlog.Take(b.conn, backlogUnit, b.conn.drop) // this pool never refuses
		b.slots = append(b.slots, slot)
	}
	for len(b.slots) > units {
		b.slots[0].Release()
		b.slots = b.slots[1:]
	}
}
