package gateway

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"sync/atomic"

	"github.com/coder/websocket"
	"google.golang.org/grpc/peer"

	"github.com/corazones-online/corazones/internal/platform/rpc"
)

// sockets accepts WebSockets, and keeps the open ones, which net/http forgets.
type sockets struct {
	methods map[string]rpc.Method // by path
	origins []Origin
	limits  *limits

	mu      sync.Mutex
	closing atomic.Bool
	open    map[*socket]bool
	serving sync.WaitGroup
}

func newSockets(methods rpc.Methods, origins []Origin, l *limits) *sockets {
	all := &sockets{methods: map[string]rpc.Method{}, origins: origins, limits: l, open: map[*socket]bool{}}
	for _, m := range methods {
		all.methods[m.Path()] = m
	}
	return all
}

// ServeHTTP returns as soon as the socket is open, so that all that net/http holds for a request is freed.
func (all *sockets) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// Browsers ask nobody's leave to open a socket, so the check that CORS makes for other calls is ours to make.
	ws, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: isAllowed(all.origins, r.Header.Get("Origin"))})
	if err != nil {
		return // Accept has answered
	}
	ws.SetReadLimit(maxFrame)
	conn, client := connectionOf(r.Context()), rpc.ClientAddr(r.Context(), all.limits.proxies)
	conn.becomeSocket(rpc.Network(client))
	from := &peer.Peer{Addr: net.TCPAddrFromAddrPort(netip.AddrPortFrom(client, 0)), LocalAddr: conn.LocalAddr()}
	all.add(&socket{
		all: all, ws: ws, conn: conn, network: rpc.Network(client), agent: rpc.UserAgent(r.Context()),
		base: peer.NewContext(context.Background(), from), calls: map[uint32]context.CancelFunc{},
	})
}

func (all *sockets) add(s *socket) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.closing.Load() {
		s.close()
		return
	}
	all.open[s] = true
	all.serving.Go(func() {
		s.serve()
		all.mu.Lock()
		defer all.mu.Unlock()
		delete(all.open, s)
	})
}

func (all *sockets) each(act func(*socket)) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for s := range all.open {
		act(s)
	}
}

// stop closes each socket once it has no call, and all of them when ctx ends.
func (all *sockets) stop(ctx context.Context) {
	all.closing.Store(true)
	all.each((*socket).closeIfIdle)
	defer context.AfterFunc(ctx, func() { all.each(func(s *socket) { s.conn.drop() }) })()
	all.serving.Wait()
}

// Hijack hands the connection to a WebSocket, with buffers that suit our frames: net/http's are 4 KiB each.
func (w *response) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	defer w.watch(0)()
	conn, buffers, err := http.NewResponseController(w.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	// A quick client's first frame may be in net/http's buffer already. The library expects it in ours.
	early, _ := buffers.Peek(buffers.Reader.Buffered())
	reader := bufio.NewReaderSize(io.MultiReader(bytes.NewReader(early), conn), max(smallFrame, len(early)))
	_, _ = reader.Peek(len(early))
	return conn, bufio.NewReadWriter(reader, bufio.NewWriterSize(conn, smallFrame/2)), nil
}
