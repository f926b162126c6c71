package gateway

import (
	"errors"
	"io"
	"math"
	"net"
	"net/netip"
	"slices"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/require"
)

type port struct {
	t *testing.T
	listener
}

func newPort(t *testing.T, c capacity, proxies ...netip.Prefix) port {
	socket, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = socket.Close() })
	return port{t, listener{socket, newLimits(c, true, proxies, prometheus.NewRegistry())}}
}

func (p port) dial() (client net.Conn, accepted *connection) {
	client, err := net.Dial("tcp", p.Addr().String())
	require.NoError(p.t, err)
	server, err := p.Accept()
	require.NoError(p.t, err)
	p.t.Cleanup(func() { _, _ = client.Close(), server.Close() })
	return client, server.(*connection)
}

func dropped(c *connection) bool { return errors.Is(c.SetDeadline(time.Time{}), net.ErrClosed) }

func TestAFloodPushesOutOnlyTheAnonymousConnectionsThatAreUnused(t *testing.T) {
	t.Parallel()
	p := newPort(t, capacity{memory: mib, descriptors: 16})
	_, player := p.dial()
	player.logIn("ana", "127.0.0.1")
	_, loggingIn := p.dial()
	var flood []*connection
	for range 20 {
		loggingIn.beginCall()
		_, c := p.dial()
		flood = append(flood, c)
	}
	require.False(t, dropped(player))
	require.False(t, dropped(loggingIn))
	for i, c := range flood {
		require.Equal(t, i < 15, dropped(c), "an address has six, and this is number %d", i)
	}
}

func TestTokensDoNotLiftTheLimitOnDescriptors(t *testing.T) {
	t.Parallel()
	p := newPort(t, capacity{memory: mib, descriptors: 16})
	var all []*connection
	for i := range 40 {
		_, c := p.dial()
		c.logIn(string(rune('a'+i)), "127.0.0.1")
		all = append(all, c)
	}
	for i, c := range all {
		require.Equal(t, i >= 8 && i < 34, dropped(c), "number %d", i)
		_ = c.Close()
	}
	require.Zero(t, p.limits.anonymousConnections.Usage()+p.limits.userConnections.Usage()+p.limits.players.Usage())
}

var loopback = netip.MustParsePrefix("127.0.0.0/8")

func TestAProxysConnectionsDoNotCountForTheirFirstUser(t *testing.T) {
	t.Parallel()
	p := newPort(t, capacity{memory: mib, descriptors: 1024}, loopback)
	var all []*connection
	for range 3 * streamsPerUser {
		_, c := p.dial()
		c.logIn("ana", "192.0.2.1")
		all = append(all, c)
	}
	for other := range 64 {
		_, _ = p.limits.players.Take(other, streamMemory, func() {})
	}
	require.Zero(t, p.limits.anonymousConnections.Usage())
	require.False(t, slices.ContainsFunc(all, dropped))
}

func TestASocketThroughAProxyCountsForItsOwnUser(t *testing.T) {
	t.Parallel()
	p := newPort(t, capacity{memory: 16 * mib, descriptors: 1024}, loopback)
	for i := range 3 * streamsPerUser {
		_, c := p.dial()
		c.logIn("somebody whose request came before", "192.0.2.2")
		c.becomeSocket("192.0.2.1")
		c.logIn("ana", "192.0.2.1")
		require.Equal(t, i < 2*streamsPerUser, c.loggedIn.Load(), "number %d", i)
	}
	require.InDelta(t, 2*streamsPerUser*socketMemory, p.limits.players.Usage()*16*mib, 1)
}

func TestAConnectionWithNoCallIsDroppedInTheEnd(t *testing.T) {
	t.Parallel()
	client, c := newPort(t, capacityFor(1<<30, 1024)).dial()
	longAgo := time.Now().Add(-abandonTime)
	c.beginCall()
	c.idleSince = longAgo
	c.dropIfAbandoned()
	c.endCall()
	c.dropIfAbandoned()
	require.False(t, dropped(c))

	c.idleSince = longAgo
	c.dropIfAbandoned()
	_, err := client.Read(make([]byte, 1))
	require.ErrorIs(t, err, io.EOF)
}

func TestTenThousandPlayersFit(t *testing.T) {
	t.Parallel()
	const stream = streamMemory + 3*kib // with its headers and request
	unlimited := capacityFor(math.MaxInt64, 1<<20)
	require.Greater(t, unlimited.memory, 10_000*(3*connectionMemory+2*stream), "in browsers without WebSockets")
	gigabyte := capacityFor(MemoryLimit(1<<30), 1<<20)
	require.Greater(t, gigabyte.memory, 10_000*(connectionMemory+stream), "programs, in a container of 1 GiB")
	require.Greater(t, gigabyte.memory, 10_000*(socketMemory+2*(socketStreamMemory+3*kib)), "browsers, in the same")
}
