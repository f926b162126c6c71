package gateway

import (
	"context"
	"net"
	"net/netip"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/grpc/peer"

	"github.com/corazones-online/corazones/internal/platform/quota"
	"github.com/corazones-online/corazones/internal/platform/rpc"
)

// acceptBatch is how many connections are accepted before those ahead of them have had a turn.
const acceptBatch = 128

// listener counts each connection that it accepts. It turns none away: until a client has spoken, a player
// looks like a stranger. Instead the anonymous connection that has gone unused longest makes room.
type listener struct {
	net.Listener
	limits *limits
}

func (l listener) Accept() (net.Conn, error) {
	socket, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	c := &connection{TCPConn: socket.(*net.TCPConn), limits: l.limits, idleSince: time.Now()}
	tuneSocket(c.TCPConn)
	addr := c.RemoteAddr().(*net.TCPAddr).AddrPort().Addr().Unmap().WithZone("")
	var owner any = rpc.Network(addr)
	if slices.ContainsFunc(l.limits.proxies, func(p netip.Prefix) bool { return p.Contains(addr) }) {
		c.proxy, owner = true, quota.Unlimited(addr.String())
	}
	c.anonymous, _ = l.limits.anonymousConnections.Take(owner, 1, c.drop) // this pool never refuses
	c.backlog.conn = c
	c.mu.Lock()
	c.abandon = time.AfterFunc(abandonTime, c.dropIfAbandoned)
	c.mu.Unlock()
	// In a crowd, those who came before show their tokens before more are let in to push them out. To yield
	// every time would leave newcomers queueing for as long as the processors are busy.
	if l.limits.accepted.Add(1)%acceptBatch == 0 {
		runtime.Gosched()
	}
	return c, nil
}

// connection is a client's socket, and what it holds of the limits.
type connection struct {
	*net.TCPConn
	limits    *limits
	proxy     bool // one of the trusted ones
	secure    bool // an HTTP port's, with TLS
	webSocket bool
	anonymous *quota.Slot
	backlog   backlog
	loggedIn  atomic.Bool
	writing   sync.Mutex

	mu        sync.Mutex
	closed    bool
	calls     int
	idleSince time.Time
	abandon   *time.Timer
	userID    string // the one whom it counts for
	userSlots []*quota.Slot
}

// localAddr is how a handler finds its connection: both servers pass on the local address and nothing else.
// It is also an rpc.Backlog.
type localAddr struct {
	net.Addr
	conn *connection
}

func (c *connection) LocalAddr() net.Addr { return localAddr{c.TCPConn.LocalAddr(), c} }

// connectionOf returns the connection that a call came on.
func connectionOf(ctx context.Context) *connection {
	from, _ := peer.FromContext(ctx)
	return from.LocalAddr.(localAddr).conn
}

func (a localAddr) AddBacklog(bytes int) { a.conn.backlog.add(bytes) }

// pools are those for what the connection holds as a whole.
func (c *connection) pools() *callerPools {
	if c.loggedIn.Load() {
		return &c.limits.loggedIn
	}
	return &c.limits.anonymous
}

// payer is who pays for a request that has yet to name its caller, on one client's connection.
func (c *connection) payer(network string) payer {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.userID == "" {
		return payer{c.limits.anonymous, network}
	}
	return payer{c.limits.loggedIn, c.userID}
}

// Read waits for a write that is blocked. Otherwise a client that sends and never reads would have the
// HTTP/2 servers queue thousands of answers, to pings and to calls that they refuse by themselves.
func (c *connection) Read(buffer []byte) (int, error) {
	c.writing.Lock()
	c.writing.Unlock() //nolint:staticcheck // the lock is only waited for
	return c.TCPConn.Read(buffer)
}

func (c *connection) Write(data []byte) (int, error) {
	c.writing.Lock()
	defer c.writing.Unlock()
	return c.TCPConn.Write(data)
}

// drop breaks the connection. Its server notices, and calls Close.
func (c *connection) drop() { _ = c.TCPConn.Close() }

func (c *connection) dropIfWriting() {
	if !c.writing.TryLock() {
		c.drop()
		return
	}
	c.writing.Unlock()
}

func (c *connection) dropIfAbandoned() {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch left := abandonTime - time.Since(c.idleSince); {
	case c.closed:
	case c.calls > 0:
		c.abandon.Reset(abandonTime)
	case left > 0:
		c.abandon.Reset(left)
	default:
		c.limits.hit(abandonTimeLimit)
		c.drop()
	}
}

func (c *connection) Close() error {
	err := c.TCPConn.Close()
	c.anonymous.Release()
	c.backlog.close()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = true
	c.abandon.Stop()
	for _, slot := range c.userSlots {
		slot.Release()
	}
	return err
}

func (c *connection) beginCall() {
	if !c.loggedIn.Load() {
		c.anonymous.Touch()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.calls++
}

func (c *connection) endCall() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.calls--
	c.idleSince = time.Now()
}

// becomeSocket counts the connection afresh as a WebSocket, starting as anonymous. That is one client's,
// even if it is a proxy's connection.
func (c *connection) becomeSocket(network string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, slot := range append(c.userSlots, c.anonymous) {
		slot.Release()
	}
	c.webSocket, c.proxy, c.userID, c.userSlots = true, false, "", nil
	c.loggedIn.Store(false)
	c.anonymous, _ = c.limits.anonymousConnections.Take(network, 1, c.drop) // this pool never refuses
}

// memory is what the connection is reckoned to take, and each stream on it.
func (c *connection) memory() (own, stream int) {
	switch {
	case c.webSocket && c.secure:
		return socketWithTLSMemory, socketStreamMemory
	case c.webSocket:
		return socketMemory, socketStreamMemory
	}
	return connectionMemory, streamMemory
}

// logIn moves the connection out of the anonymous ones, where a flood could push it out. If its user has
// too many, or the gateway is full, it stays there and goes on working.
func (c *connection) logIn(userID, network string) {
	if c.loggedIn.Swap(true) {
		return
	}
	var user, address any = userID, network
	if c.proxy { // it carries many people's calls, and must not share the fate of the first
		user, address = c, c
	}
	var memory *quota.Slot
	counted, err := c.limits.userConnections.Take(user, 1, c.drop)
	if err == nil {
		own, _ := c.memory()
		memory, err = c.limits.players.Take(address, own, c.drop)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if err != nil || c.closed {
		counted.Release()
		memory.Release()
		c.loggedIn.Store(false)
		return
	}
	c.userID, c.userSlots = userID, []*quota.Slot{counted, memory}
	c.anonymous.Release()
}
