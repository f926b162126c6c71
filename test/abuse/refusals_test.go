//go:build linux

package abuse

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/net/http2"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

func TestAnUploadThatStallsIsRefusedInTime(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	token := []string{"authorization", "Bearer " + apptest.Register(t, server.GRPC, "slow").Session.GetAccessToken()}
	var clients []*h2
	for _, addr := range []string{server.GRPC, server.HTTP} {
		c := newH2(connect(t, addr), 1<<16)
		c.call(login, almostAll[:100], false)
		c.call(watchLobby, nothing[:3], false, token...)
		c.call(watch, nil, false)
		clients = append(clients, c)
	}
	plain := map[string]net.Conn{}
	for path, want := range map[string]string{login: "TOO_SLOW", "/nowhere": "NO_SUCH_METHOD", getUser: "BAD_TOKEN"} {
		plain[want] = connect(t, server.HTTP)
		require.NoError(t, post(plain[want], path, 100, []byte("{"), "Content-Type", "application/json"))
	}
	lines := connect(t, server.HTTP)
	plain["did not arrive in time"] = lines
	require.NoError(t, post(lines, watch, 100, []byte("{"), "Content-Type", "application/json", "Accept", "application/x-ndjson"))

	for _, c := range clients {
		for range 3 {
			reason := c.nextEnd(t)
			require.Equal(t, "TOO_SLOW", reason)
		}
	}
	for want, conn := range plain {
		answer, err := io.ReadAll(conn)
		require.NoError(t, err, "the server hangs up")
		require.Contains(t, string(answer), want)
	}
	awaitSum(t, server, hits("upload_time"), 8)
}

func TestAnAddressHasAShareUnlessRateLimitsAreOff(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, flag string
		forwarded  func(i int) string
		refused    bool
	}{
		{"one address", "--rate-limit=true", func(i int) string { return fmt.Sprint("192.0.2.", i%250) }, true},
		{"a load test", "--rate-limit=false", func(int) string { return "" }, false},
		{"a proxy's clients", "--trusted-proxies=127.0.0.1/32", func(i int) string { return fmt.Sprint("192.0.2.", i%250) }, false},
		{"one IPv6 network", "--trusted-proxies=127.0.0.1/32", func(i int) string { return fmt.Sprintf("2001:db8::%x", i) }, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			server := apptest.Start(t, "--rate-limit=true", c.flag)
			client := newH2(connect(t, server.GRPC), 1<<16)
			const watches = 320 // more than one share, and less than the total
			for i := range watches {
				client.call(watch, nothing, true, "x-forwarded-for", c.forwarded(i))
			}
			if c.refused {
				reason := client.nextEnd(t)
				require.Equal(t, "RATE_LIMITED", reason)
				return
			}
			for range watches {
				client.await(t, func(h http2.FrameHeader) bool { return h.Type == http2.FrameData })
			}
			require.Zero(t, sum(server.Metrics(t), hits("")))
		})
	}
}

func TestAClassroomKeepsItsConnections(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t, "--rate-limit=true")
	call := func(conn net.Conn) {
		require.NoError(t, post(conn, check, 2, []byte("{}"), "Content-Type", "application/json"))
		response, err := http.ReadResponse(bufio.NewReader(conn), nil)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		require.Equal(t, http.StatusOK, response.StatusCode)
	}
	var browsers []net.Conn
	for i := range 3 * 400 {
		browsers = append(browsers, connect(t, server.HTTP))
		call(browsers[i]) // at once, since a new connection has only ten seconds to speak
	}
	for _, conn := range browsers {
		call(conn)
	}
	require.Zero(t, sum(server.Metrics(t), hits("")))
}

func TestAnIdleConnectionIsSentAway(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	player := apptest.Register(t, server.GRPC, "patient")
	_, err := player.Lobby.ListRooms(t.Context(), &lobbyv1.ListRoomsRequest{})
	require.NoError(t, err)
	_, err = io.Copy(io.Discard, newH2(connect(t, server.GRPC), 0).conn)
	require.NoError(t, err)
	awaitSum(t, server, usage(""), 0)
	_, err = player.Lobby.ListRooms(t.Context(), &lobbyv1.ListRoomsRequest{})
	require.NoError(t, err, "a client dials again by itself")
}

func TestAResponseThatIsNeverReadIsReset(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	client := newH2(connect(t, server.HTTP), 0)
	client.open("GET", "/nowhere")
	client.await(t, func(h http2.FrameHeader) bool { return h.Type == http2.FrameRSTStream })
	awaitSum(t, server, hits("send_time"), 1)
	awaitSum(t, server, usage("anonymous_waiting"), 0)
}

// A proxy's connection lives for days, and must not be charged for responses that are long gone.
func TestABacklogEndsWithItsStreams(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	client := newH2(connect(t, server.GRPC), 0)
	const calls = 200
	for range calls {
		client.call(check, nothing, true, fatHeaders...)
	}
	apptest.Eventually(t, func() error { return unless(sum(server.Metrics(t), usage("anonymous_backlog")) > 0) })
	for stream := uint32(1); stream < 2*calls; stream += 4 {
		require.NoError(t, client.WriteRSTStream(stream, http2.ErrCodeCancel))
		require.NoError(t, client.WriteWindowUpdate(stream+2, 100))
	}
	for range calls / 2 {
		require.Empty(t, client.nextEnd(t))
	}
	awaitSum(t, server, usage("anonymous_backlog"), 0)
}

// Behind a proxy, the connection is other people's too.
func TestStreamsThatNeverEndTheirRequestsCostTheirConnectionNothing(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	client := newH2(connect(t, server.GRPC), 1<<16)
	const watches = 100
	for range watches {
		client.call(watch, nothing, false)
	}
	for range watches {
		client.await(t, func(h http2.FrameHeader) bool { return h.Type == http2.FrameData })
	}
	for range 8 { // twice a window
		require.NoError(t, client.WriteData(1, false, make([]byte, 16<<10)))
		client.await(t, func(h http2.FrameHeader) bool { return h.Type == http2.FrameWindowUpdate && h.StreamID == 1 })
	}
	require.Zero(t, sum(server.Metrics(t), hits("")))
}

func TestARequestThatReachesNoHandlerIsForgottenInTime(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	newH2(connect(t, server.HTTP), 1<<16).open("GET", "/", "te", "not allowed in HTTP/2")
	awaitSum(t, server, usage("anonymous_unclaimed"), 1.0/1024)
	awaitSum(t, server, usage("anonymous_unclaimed"), 0)
	require.NotZero(t, sum(server.Metrics(t), usage("anonymous_connections")), "while its connection stays open")
}
