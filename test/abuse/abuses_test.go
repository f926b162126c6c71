//go:build linux

package abuse

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net"
	"strings"
	"sync"
	"time"

	"github.com/stretchr/testify/assert"
	"golang.org/x/net/http2"
	"google.golang.org/grpc/reflection/grpc_reflection_v1"
	"google.golang.org/protobuf/proto"
)

// abuse is one way to make a server hold something, as done on each of many connections.
type abuse struct {
	name string
	// limit is one of those that must stop it, as the metrics name them, or empty if none must.
	limit string
	http  bool
	// How many connections reach the limit from one address, and how many the full form opens.
	few, many int
	do        func(a *attack, conn net.Conn)
}

var (
	nothing    = frame(0, 0, nil)
	almostAll  = frame(0, 64<<10, make([]byte, 63<<10))
	fatHeaders = []string{"x-padding", strings.Repeat("~", 14<<10)} // which HPACK spends no time compressing

	// bomb is 1 MB that inflates to 1,000 MiB.
	bomb = sync.OnceValue(func() []byte { return bytes.Repeat(packedZeros(1<<20), 1000) })
	// unreadCalls have more answers than the kernel will hold.
	unreadCalls = sync.OnceValue(func() []byte { return socketCalls(4000, getUser, "") })
	// inflating is a few bytes that inflate to the largest request.
	inflating = sync.OnceValue(func() []byte { return packedZeros(64 << 10) })
)

func packedZeros(count int) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(make([]byte, count))
	_ = w.Close()
	return packed.Bytes()
}

// calls makes the same gRPC call many times on one connection, and takes no response.
func calls(count int, path string, body []byte, whole bool, headers ...string) func(*attack, net.Conn) {
	return func(a *attack, conn net.Conn) {
		c := a.h2(conn)
		for range count {
			c.call(path, body, whole, headers...)
		}
	}
}

// volley opens many more connections to the same port, and then sends a few calls on all of them at once.
func volley(a *attack, first net.Conn) {
	var burst bytes.Buffer
	script := newH2(first, 0)
	script.Framer = http2.NewFramer(&burst, nil)
	for range 20 {
		script.call(watch, nothing, true)
	}
	var conns []net.Conn
	for i := range a.scale(30, 1500) {
		if conn, err := a.dial(i, first.RemoteAddr().String()); assert.NoError(a.t, err) {
			conns = append(conns, a.h2(conn).conn)
		}
	}
	time.Sleep(time.Second) // until the server has greeted them all
	for _, conn := range conns {
		_, _ = conn.Write(burst.Bytes())
	}
}

var abuses = []abuse{
	{"uploads of 1 MiB", "request_size", false, 1, 2, calls(1024, login, frame(0, 1<<20, make([]byte, 63<<10)), false)},
	{"stalled uploads", "anonymous_waiting", false, 1, 8, calls(1024, login, almostAll, false)},
	{"stalled uploads over HTTP2", "anonymous_waiting", true, 2, 50, calls(240, login, almostAll[:400], false, fatHeaders...)},
	{"stalled uploads over HTTP1", "anonymous_waiting", true, 300, 2000, func(_ *attack, conn net.Conn) {
		_ = post(conn, login, 64<<10, almostAll[5:], "Content-Type", "application/json")
	}},
	{"stalled uploads with tokens", "user_waiting", false, 1, 40, func(a *attack, conn net.Conn) {
		calls(a.scale(100, 200), getUser, almostAll, false, "authorization", a.token())(a, conn)
	}},
	{"uploads in single bytes", "anonymous_waiting", false, 1, 4, func(a *attack, conn net.Conn) {
		c := a.h2(conn)
		for range 300 {
			c.call(login, almostAll[:5], false)
			_, _ = conn.Write(bytes.Repeat([]byte{0, 0, 1, 0, 0, 0, 0, byte(c.last >> 8), byte(c.last), 'x'}, a.scale(100, 4000)))
		}
	}},
	{"gzip bombs", "request_size", false, 1, 20, func(a *attack, conn net.Conn) {
		calls(a.scale(5, 200), login, frame(1, 60<<10, bomb()[:60<<10]), true, "grpc-encoding", "gzip")(a, conn)
	}},
	{"gzip bombs over HTTP", "request_size", true, 2, 100, func(a *attack, conn net.Conn) {
		body := bomb()[:[]int{60 << 10, len(bomb())}[a.next()%2]]
		_ = post(conn, login, len(body), body, "Content-Type", "application/json", "Content-Encoding", "gzip")
	}},
	{"stalled gzip uploads", "anonymous_waiting", true, 4, 50, func(a *attack, conn net.Conn) {
		calls(240, login, frame(1, len(inflating()), inflating()), false, "grpc-encoding", "gzip")(a, conn)
	}},
	{"unfinished posts to nowhere", "", true, 20, 3000, func(_ *attack, conn net.Conn) {
		_ = post(conn, "/nowhere", 100<<10, []byte("x"), fatHeaders...)
	}},
	{"idle connections", "anonymous_connections", false, 1600, 4000, func(_ *attack, conn net.Conn) { newH2(conn, 0) }},
	{"health watches", "health_watches", false, 1, 30, calls(1000, watch, nothing, true)},
	{"a volley", "health_watches", false, 1, 1, volley},
	{"a volley over HTTP2", "health_watches", true, 1, 1, volley},
	{"unread responses", "anonymous_backlog", false, 3, 24, calls(1000, check, nothing, true, fatHeaders...)},
	{"calls that go on sending", "anonymous_backlog", false, 1, 8, func(a *attack, conn net.Conn) {
		c := a.h2(conn)
		for range 200 {
			c.call(check, nothing, false)
		}
		time.Sleep(time.Second) // until the server has stopped waiting for their ends
		for stream := uint32(1); stream <= c.last; stream += 2 {
			for range 3 {
				_ = c.WriteData(stream, false, almostAll[:16<<10])
			}
		}
	}},
	{"unread reflection", "anonymous_waiting", false, 1, 4, func(a *attack, conn net.Conn) {
		request, _ := proto.Marshal(&grpc_reflection_v1.ServerReflectionRequest{
			MessageRequest: &grpc_reflection_v1.ServerReflectionRequest_FileContainingSymbol{FileContainingSymbol: "corazones.lobby.v1.LobbyService"},
		})
		calls(a.scale(150, 1000), reflect, bytes.Repeat(frame(0, len(request), request), 1500), false)(a, conn)
	}},
	{"unread files", "anonymous_waiting", true, 2, 100, func(a *attack, conn net.Conn) {
		c := a.h2(conn)
		for range 240 {
			c.open("GET", "/licenses.txt")
		}
	}},
	{"unread refusals", "anonymous_unclaimed", true, 10, 200, func(a *attack, conn net.Conn) {
		c := a.h2(conn)
		for range 240 {
			c.open("GET", "/", "te", "not allowed in HTTP/2")
		}
	}},
	{"unread pings", "", false, 1, 40, func(a *attack, conn net.Conn) {
		newH2(conn, 0)
		settings := []byte{0, 0, 0, 4, 0, 0, 0, 0, 0} // answered like a ping, and not limited like one
		a.Go(func() { _, _ = conn.Write(bytes.Repeat(settings, 30_000)) })
	}},
	{"unread streams", "user_streams", false, 1, 40, func(a *attack, conn net.Conn) {
		calls(80, watchLobby, nothing, true, "authorization", a.token())(a, conn)
	}},
	{"idle sockets", "anonymous_connections", true, 1600, 4000, func(_ *attack, conn net.Conn) { upgrade(conn) }},
	{"stalled frames", "anonymous_waiting", true, 100, 2000, func(_ *attack, conn net.Conn) {
		upgrade(conn)
		_, _ = conn.Write(message(80<<10, almostAll))
	}},
	{"health watches on sockets", "socket_calls", true, 10, 500, func(_ *attack, conn net.Conn) {
		upgrade(conn)
		_, _ = conn.Write(socketCalls(80, watch, ""))
	}},
	{"unread sockets", "", true, 2, 200, func(a *attack, conn net.Conn) {
		upgrade(conn)
		a.Go(func() { _, _ = conn.Write(unreadCalls()) })
	}},
	{"refused logins", "", true, 2, 40, func(a *attack, conn net.Conn) {
		a.Go(func() { _, _ = io.Copy(io.Discard, conn) })
		body := fmt.Appendf(nil, `{"username": "guess%d", "password": "a wrong guess"}`, a.next()%2)
		for range a.scale(20, 100) {
			_ = post(conn, login, len(body), body, "Content-Type", "application/json")
		}
	}},
}
