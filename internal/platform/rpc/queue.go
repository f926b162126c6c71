package rpc

import (
	"context"
	"sync"
	"sync/atomic"

	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/mem"
	"google.golang.org/grpc/peer"
	"google.golang.org/protobuf/proto"
)

const (
	// maxQueued is well under the 64 KiB at which SendMsg would block, where nothing could interrupt it.
	maxQueued = 16 << 10
	// What grpc-go keeps for each queued message, and for a stream that has any, besides its headers.
	messageMemory, streamMemory = 256, 2 << 10
	// unreadMemory is what a client can still send once nobody reads: a full window, in pieces that
	// each fill a quarter of a pooled buffer.
	unreadMemory = 4 * streamWindow
)

// Backlog is told how much memory a connection's unsent responses take. A listener asks for that by giving
// its connections a local address that is one, since grpc-go shows a handler nothing else of them.
type Backlog interface{ AddBacklog(bytes int) }

// sendQueue counts the responses of a call that grpc-go has taken and not yet written. They outlive the
// handler, for as long as the client's flow control holds them back.
type sendQueue struct {
	changed  chan struct{}
	backlog  Backlog // may be nil
	overhead int

	mu           sync.Mutex
	bytes        int
	requestEnded bool
	// The handler has finished, and the client had by then made grpc-go drop the stream.
	finished, dropped bool
}

func (q *sendQueue) init(ctx context.Context) {
	q.changed = make(chan struct{}, 1)
	if p, ok := peer.FromContext(ctx); ok {
		if q.backlog, ok = p.LocalAddr.(Backlog); ok {
			q.overhead = streamMemory + HeaderMemory(ctx)
		}
	}
}

func (q *sendQueue) full() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.bytes >= maxQueued
}

func (q *sendQueue) wake() {
	select {
	case q.changed <- struct{}{}:
	default:
	}
}

// add encodes a response, which is counted until grpc-go frees it.
func (q *sendQueue) add(response proto.Message) (*queuedMessage, error) {
	binary, err := proto.Marshal(response)
	if err != nil {
		return nil, err
	}
	message := &queuedMessage{SliceBuffer: binary, queue: q}
	message.Ref()
	q.update(func(q *sendQueue) { q.bytes += messageMemory + len(binary) })
	return message, nil
}

// update makes a change, and tells the backlog what difference it made.
func (q *sendQueue) update(change func(*sendQueue)) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.bytes >= maxQueued {
		q.wake()
	}
	before := q.memory()
	change(q)
	if after := q.memory(); q.backlog != nil && after != before {
		q.backlog.AddBacklog(after - before)
	}
}

// memory leaves the stream itself to be counted by its call, for as long as there is one.
func (q *sendQueue) memory() int {
	switch {
	case q.dropped || q.bytes == 0:
		return 0
	case !q.finished:
		return q.bytes
	case q.requestEnded:
		return q.bytes + q.overhead
	default:
		return q.bytes + q.overhead + unreadMemory
	}
}

// queuedMessage is a mem.Buffer that tells its queue when grpc-go has done with it.
type queuedMessage struct {
	mem.SliceBuffer
	queue *sendQueue
	refs  atomic.Int32
}

func (m *queuedMessage) Ref() { m.refs.Add(1) }

func (m *queuedMessage) Free() {
	if m.refs.Add(-1) == 0 {
		m.queue.update(func(q *sendQueue) { q.bytes -= messageMemory + m.Len() })
	}
}

// codec hands grpc-go a queuedMessage as it is.
type codec struct{ encoding.CodecV2 }

func (codec) Marshal(v any) (mem.BufferSlice, error) { return mem.BufferSlice{v.(*queuedMessage)}, nil }
