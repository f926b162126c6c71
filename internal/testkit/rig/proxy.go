//go:build linux

package rig

import (
	"bytes"
	"net"
	"sync"

	"github.com/stretchr/testify/require"
)

// openingSize is how much of what a client first sent is kept, to tell its connection from others.
const openingSize = 1024

// Proxy forwards TCP connections to one address, and fails them on request. Its methods choose
// connections by a text among the first bytes that the client sent, such as "subscribe"; "" chooses all.
// They may be called from any goroutine.
type Proxy struct {
	Addr string

	mu     sync.Mutex
	target string
	links  map[*link]bool // nil once the test has ended
	traps  []trap
}

type link struct {
	client, server net.Conn
	opening        []byte
	stalled        bool
	lost           chan struct{} // not nil when the next reply is to be lost
}

type trap struct {
	request string
	lost    chan struct{} // nil to stall instead
}

// Proxy starts a proxy in front of target.
func (r *Rig) Proxy(target string) *Proxy {
	r.t.Helper()
	p := &Proxy{Addr: r.Addr(), target: target, links: map[*link]bool{}}
	listener, err := net.Listen("tcp", p.Addr)
	require.NoError(r.t, err)
	var running sync.WaitGroup
	running.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			running.Go(func() { p.serve(client) })
		}
	})
	r.t.Cleanup(func() {
		_ = listener.Close()
		p.mu.Lock()
		for l := range p.links {
			l.close()
		}
		p.links = nil
		p.mu.Unlock()
		running.Wait()
	})
	return p
}

// Retarget sends new connections to another address, and leaves the open ones where they are.
func (p *Proxy) Retarget(target string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.target = target
}

// Cut closes connections, and returns how many.
func (p *Proxy) Cut(opening string) int { return p.each(opening, (*link).close) }

// Stall makes connections carry nothing more while they stay open, as when a route is lost, and returns
// how many. New connections work.
func (p *Proxy) Stall(opening string) int { return p.each(opening, func(l *link) { l.stalled = true }) }

// LoseReply lets the next request that contains a text reach the server, and closes its connection in
// place of the reply. The channel is closed when that has happened.
func (p *Proxy) LoseReply(request string) <-chan struct{} {
	p.mu.Lock()
	defer p.mu.Unlock()
	lost := make(chan struct{})
	p.traps = append(p.traps, trap{request, lost})
	return lost
}

// HoldReplies lets the next request that contains a text reach the server, and then stalls its connection.
func (p *Proxy) HoldReplies(request string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.traps = append(p.traps, trap{request: request})
}

func (p *Proxy) each(opening string, do func(*link)) (count int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for l := range p.links {
		if bytes.Contains(l.opening, []byte(opening)) {
			do(l)
			count++
		}
	}
	return count
}

func (l *link) close() {
	_ = l.client.Close()
	_ = l.server.Close()
}

func (p *Proxy) serve(client net.Conn) {
	p.mu.Lock()
	target := p.target
	p.mu.Unlock()
	server, err := net.Dial("tcp", target)
	if err != nil {
		_ = client.Close()
		return
	}
	l := &link{client: client, server: server}
	p.mu.Lock()
	if p.links == nil {
		l.close()
	} else {
		p.links[l] = true
	}
	p.mu.Unlock()

	var replies sync.WaitGroup
	replies.Go(func() { p.carry(l, server, client, func([]byte) { l.reply() }) })
	p.carry(l, client, server, func(data []byte) { p.request(l, data) })
	replies.Wait()
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.links, l)
}

// carry copies one direction of a link, and shows inspect each piece first, under the lock.
func (p *Proxy) carry(l *link, from, to net.Conn, inspect func([]byte)) {
	defer l.close()
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		if err != nil {
			return
		}
		p.mu.Lock()
		stalled := l.stalled
		if !stalled {
			inspect(buffer[:n])
		}
		p.mu.Unlock()
		if stalled {
			continue
		}
		if _, err := to.Write(buffer[:n]); err != nil {
			return
		}
	}
}

func (p *Proxy) request(l *link, data []byte) {
	l.opening = append(l.opening, data[:min(len(data), openingSize-len(l.opening))]...)
	for i, trap := range p.traps {
		if l.lost == nil && bytes.Contains(data, []byte(trap.request)) {
			l.lost, l.stalled, p.traps = trap.lost, trap.lost == nil, append(p.traps[:i], p.traps[i+1:]...)
			return
		}
	}
}

func (l *link) reply() {
	if l.lost != nil {
		close(l.lost)
		l.lost = nil
		l.close()
	}
}
