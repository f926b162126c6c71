package gateway

import (
	"context"
	"errors"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/quota"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/rpc"
)

// sendGrace is how long a stream's message may wait before it counts as held up by the client. Thousands
// wait for a moment whenever the lobby changes.
const sendGrace = time.Second

var (
	errSlowUpload   = refusal.TooSlow.New("The request did not arrive in time; send all of it at once.")
	errSlowReader   = refusal.TooSlow.New("The stream was not read fast enough; open it again, with its cursor if it has one.")
	errTooManyCalls = refusal.RateLimited.New("Too many calls of yours, or from your address, are open at once; let some finish.").RetryAfter(time.Second)
	errFull         = refusal.Overloaded.New("The server has no room for this call just now; try again in a moment.").RetryAfter(time.Second)
)

// payer is who a call's memory counts against: its user, or else its address.
type payer struct {
	callerPools
	name string
}

// call is an exchange that holds its share of the limits at every stage: while its request arrives, while
// it runs, and while a message waits for the client.
type call struct {
	rpc.Exchange
	limits *limits
	conn   *connection
	payer  payer
	cancel context.CancelCauseFunc

	streaming, bidirectional bool
	headers                  int

	// The pool in which the call runs once its request is in, the owner there, and its slot.
	pool  *quota.Pool
	owner string
	slot  *quota.Slot
}

// admit is the step that applies the limits. It goes after Authenticate.
func (l *limits) admit(m rpc.Method) rpc.Handler {
	return func(parent context.Context, x rpc.Exchange) error {
		ctx, cancel := context.WithCancelCause(parent)
		defer cancel(nil)
		c := l.newCall(ctx, cancel, m, x)
		defer c.conn.endCall()
		defer func() { c.slot.Release() }()
		err := m.Serve(ctx, c)
		switch {
		case err != nil && ctx.Err() != nil && parent.Err() == nil:
			return context.Cause(ctx) // the refusal of the limit that ended it
		case errors.Is(err, rpc.ErrTooLarge):
			l.hit(requestSizeLimit)
		case errors.Is(err, rpc.ErrTooManyStreams):
			l.hit(userStreamsLimit)
		}
		return err
	}
}

// newCall counts a call on its connection, and chooses the pools that it will draw on.
func (l *limits) newCall(ctx context.Context, cancel context.CancelCauseFunc, m rpc.Method, x rpc.Exchange) *call {
	c := &call{
		Exchange: x, limits: l, conn: connectionOf(ctx), cancel: cancel,
		streaming: m.Streaming, bidirectional: m.Bidirectional, headers: rpc.HeaderMemory(ctx),
	}
	c.conn.beginCall()
	network := func() string { return rpc.Network(rpc.ClientAddr(ctx, l.proxies)) }
	userID := auth.CallerOf(ctx).UserID
	if userID == "" {
		c.payer = payer{l.anonymous, network()}
	} else if c.payer = (payer{l.loggedIn, userID}); !c.conn.loggedIn.Load() {
		c.conn.logIn(userID, network())
	}
	switch {
	case !m.Streaming:
		c.pool, c.owner = c.payer.running, c.payer.name
	case userID == "":
		c.pool, c.owner = l.healthWatches, c.payer.name
	default:
		c.pool, c.owner = l.players, network()
	}
	if w, overHTTP := ctx.Value(responseKey{}).(*response); overHTTP {
		w.payer = c.payer
	}
	return c
}

func (c *call) end(cause error) {
	c.cancel(cause)
	c.Abort(cause)
}

func (c *call) Receive(request any) error {
	// Reflection is always either receiving or sending, and is counted there.
	if err := c.upload(request); err != nil || c.bidirectional {
		return err
	}
	memory := callMemory
	if c.streaming {
		memory = streamMemory
	}
	memory += c.headers + decodedPerByte*proto.Size(request.(proto.Message))
	var err error
	c.slot, err = takeForCall(c.pool, c.owner, memory, func() { c.end(errFull) })
	return err
}

// takeForCall returns a slot in a pool, or the refusal for a call that cannot have one.
func takeForCall(pool *quota.Pool, owner string, memory int, evict func()) (*quota.Slot, error) {
	switch slot, err := pool.Take(owner, memory, evict); {
	case errors.Is(err, quota.ErrOwnerFull):
		return nil, errTooManyCalls
	case err != nil:
		return nil, errFull
	default:
		return slot, nil
	}
}

func (c *call) upload(request any) error {
	stalled, timeout := func() { c.end(errSlowUpload) }, uploadTime
	if c.bidirectional {
		timeout = grpcIdleTime
	}
	defer time.AfterFunc(timeout, func() {
		c.limits.hit(uploadTimeLimit)
		stalled()
	}).Stop()
	defer c.payer.wait(callMemory+c.headers, stalled).Release()
	size, err := c.Size()
	if err != nil {
		return err
	}
	if size > kib {
		defer c.payer.wait(size, stalled).Release()
	}
	return c.Exchange.Receive(request)
}

// Send watches only streams. A unary response is handed over at once, and then counted by its transport.
func (c *call) Send(response any) error {
	if !c.streaming {
		return c.Exchange.Send(response)
	}
	grace, sent := sendGrace, make(chan struct{})
	if c.bidirectional {
		grace = 0
	}
	defer close(sent)
	defer time.AfterFunc(grace, func() { c.awaitSend(sent) }).Stop()
	return c.Exchange.Send(response)
}

func (c *call) awaitSend(sent <-chan struct{}) {
	stalled := func() { c.end(errSlowReader) }
	defer c.payer.wait(blockedMemory, stalled).Release()
	select {
	case <-sent:
	case <-time.After(sendTime):
		c.limits.hit(sendTimeLimit)
		stalled()
	}
}

// wait counts memory that is held for a slow client. If there is too much, the oldest is given up.
func (p payer) wait(memory int, giveUp func()) *quota.Slot {
	slot, _ := p.waiting.Take(p.name, memory, giveUp) // this pool never refuses
	return slot
}
