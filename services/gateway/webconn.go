package gateway

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/corazones-online/corazones/internal/platform/quota"
)

// webListener accepts an HTTP port's connections. It does their TLS, if any, to see what they carry.
type webListener struct {
	listener
	secure  *tls.Config
	handler http.Handler
}

func (l webListener) Accept() (net.Conn, error) {
	conn, err := l.listener.Accept()
	if err != nil {
		return nil, err
	}
	c := &webConn{Conn: conn, socket: conn.(*connection), handler: l.handler}
	if l.secure != nil {
		c.socket.secure = true
		c.Conn = tls.Server(conn, l.secure) // the first read shakes hands, within the time for headers
	}
	return c, nil
}

// webConn counts the HTTP/2 requests that have reached none of our handlers. net/http refuses a request with
// bad headers by itself, in a goroutine that waits for the client's flow control, and tells nobody.
type webConn struct {
	net.Conn
	socket  *connection
	handler http.Handler
	frames  frameScanner

	mu        sync.Mutex
	unclaimed []*unclaimedRequest // oldest first
}

type unclaimedRequest struct {
	slot   *quota.Slot
	expiry *time.Timer
}

func (r *unclaimedRequest) release() {
	r.expiry.Stop()
	r.slot.Release()
}

type webConnKey struct{}

func withWebConn(ctx context.Context, conn net.Conn) context.Context {
	return context.WithValue(ctx, webConnKey{}, conn)
}

func (c *webConn) Read(buffer []byte) (int, error) {
	n, err := c.Conn.Read(buffer)
	for range c.frames.newStreams(buffer[:n]) {
		c.socket.pace()
		c.arrive()
	}
	if plain, ok := errors.AsType[tls.RecordHeaderError](err); ok && plain.Conn != nil {
		_, _ = io.WriteString(plain.Conn, "HTTP/1.0 400 Bad Request\r\n\r\nThis port speaks TLS; use https://.\n")
		c.socket.drop()
	}
	return n, err
}

func (c *webConn) arrive() {
	if c.socket.proxy {
		return // it takes its answers, whatever its own clients do
	}
	request := new(unclaimedRequest)
	request.slot, _ = c.socket.pools().unclaimed.Take(c, 1, c.socket.drop) // this pool never refuses
	c.mu.Lock()
	defer c.mu.Unlock()
	request.expiry = time.AfterFunc(httpErrorTime, func() { c.expire(request) })
	c.unclaimed = append(c.unclaimed, request)
}

func (c *webConn) expire(request *unclaimedRequest) {
	c.mu.Lock()
	defer c.mu.Unlock()
	request.release()
	c.unclaimed = slices.DeleteFunc(c.unclaimed, func(r *unclaimedRequest) bool { return r == request })
}

// claim says that a request, most likely the newest, has reached a handler.
func (c *webConn) claim() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if last := len(c.unclaimed) - 1; last >= 0 {
		c.unclaimed[last].release()
		c.unclaimed = c.unclaimed[:last]
	}
}

// CloseWrite lets net/http finish an answer before it hangs up on a request that is still coming.
func (c *webConn) CloseWrite() error { return c.Conn.(interface{ CloseWrite() error }).CloseWrite() }

func (c *webConn) Close() error {
	err := c.Conn.Close()
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, request := range c.unclaimed {
		request.release()
	}
	c.unclaimed = nil
	return err
}
