package redisstore

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"maps"
	"net"
	"slices"
	"sync"
	"syscall"
)

type dialFunc = func(ctx context.Context, network, addr string) (net.Conn, error)

// dialer opens a client's connections and keeps track of them, since the client has no way to close
// them all and go on.
type dialer struct {
	roots *x509.CertPool

	mu   sync.Mutex
	open map[*trackedConn]bool
}

func newDialer(roots *x509.CertPool) *dialer {
	return &dialer{roots: roots, open: map[*trackedConn]bool{}}
}

// with returns the function to dial with. secure is nil for a URL without TLS.
func (d *dialer) with(secure *tls.Config) dialFunc {
	dial := (&net.Dialer{Timeout: dialTimeout}).DialContext
	if secure != nil {
		dial = dialTLS(secure, d.roots)
	}
	return func(ctx context.Context, network, addr string) (net.Conn, error) {
		conn, err := dial(ctx, network, addr)
		if err != nil {
			return nil, err
		}
		tracked := &trackedConn{conn, d}
		d.mu.Lock()
		defer d.mu.Unlock()
		d.open[tracked] = true
		if socket, ok := conn.(syscall.Conn); ok { // by which the client's pool tells a dead connection
			return trackedSocket{tracked, socket}, nil
		}
		return tracked, nil
	}
}

// closeAll has the client dial afresh for every command and subscription.
func (d *dialer) closeAll() {
	d.mu.Lock()
	open := slices.Collect(maps.Keys(d.open))
	d.mu.Unlock()
	for _, conn := range open {
		_ = conn.Close() // the client may just have closed it
	}
}

type trackedSocket struct {
	*trackedConn
	syscall.Conn
}

type trackedConn struct {
	net.Conn
	dialer *dialer
}

func (c *trackedConn) Close() error {
	c.dialer.mu.Lock()
	open := c.dialer.open[c]
	delete(c.dialer.open, c)
	c.dialer.mu.Unlock()
	if !open {
		return nil
	}
	return c.Conn.Close()
}

func (c *trackedConn) Read(p []byte) (int, error)  { return closedAsEOF(c.Conn.Read(p)) }
func (c *trackedConn) Write(p []byte) (int, error) { return closedAsEOF(c.Conn.Write(p)) }

// closedAsEOF makes closeAll look like the server's hanging up, after which the client sends a command again.
func closedAsEOF(n int, err error) (int, error) {
	if errors.Is(err, net.ErrClosed) {
		err = io.EOF
	}
	return n, err
}
