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

	streaming, bidirectional bool
	headers                  int

	// The pool in which the call runs once its request is in, the owner there, and its slot.
	pool  *quota.Pool
	owner string
	slot  *quota.Slot

	// heldUp starts awaitSend for a message whose grace is over, and sent ends it. All of a stream's messages share them.
	heldUp *time.Timer
	sent   chan struct{}
}

// admit is the step that applies the limits. It goes after Authenticate and Abortable.
func (l *limits) admit(m rpc.Method) rpc.Handler {
	return func(ctx context.Context, x rpc.Exchange) error {
		c := l.newCall(ctx, m, x)
		defer c.conn.endCall()
		defer func() { c.slot.Release() }()
		err := m.Serve(ctx, c)
		switch {
		case errors.Is(err, rpc.ErrTooLarge):
			l.hit(requestSizeLimit)
		case errors.Is(context.Cause(ctx), rpc.ErrTooManyStreams):
			l.hit(userStreamsLimit)
		}
		return err
	}
}

// newCall counts a call on its connection, and chooses the pools that it will draw on.
func (l *limits) newCall(ctx context.Context, m rpc.Method, x rpc.Exchange) *call {
	c := &call{
		Exchange: x, limits: l, conn: connectionOf(ctx),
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

func (c *call) Receive(request any) error {
	// Reflection is always either receiving or sending, and is counted there.
	if err := c.upload(request); err != nil || c.bidirectional {
		return err
	}
	memory := callMemory
	if c.streaming {
		_, memory = c.conn.memory()
	}
	memory += c.headers + decodedPerByte*proto.Size(request.(proto.Message))
	var err error
	c.slot, err = takeForCall(c.pool, c.owner, memory, func() { c.Abort(errFull) })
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
	stalled, timeout := func() { c.Abort(errSlowUpload) }, uploadTime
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
	grace := sendGrace
	if c.bidirectional {
		grace = 0
	}
	if c.heldUp == nil {
		c.sent = make(chan struct{})
		c.heldUp = time.AfterFunc(grace, c.awaitSend)
	} else {
		c.heldUp.Reset(grace)
	}
	defer func() {
		if !c.heldUp.Stop() {
			c.sent <- struct{}{}
		}
	}()
	return c.Exchange.Send(response)
}

func (c *call) awaitSend() {
	stalled := func() { c.Abort(errSlowReader) }
	defer c.payer.wait(blockedMemory, stalled).Release()
	defer time.AfterFunc(sendTime, func() {
		c.limits.hit(sendTimeLimit)
		stalled()
	}).Stop()
	<-c.sent
}

// wait counts memory that is held for a slow client. If there is too much, the oldest is given up.
func (p payer) wait(memory int, giveUp func()) *quota.Slot {
	slot, _ := p.waiting.Take(p.name, memory, giveUp) // this pool never refuses
	return slot
}
