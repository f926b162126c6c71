package gateway

import (
	"context"
	"crypto/tls"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/corazones-online/corazones/internal/auth"
	"github.com/corazones-online/corazones/internal/rpc"
)

func TestTheHTTPPortGivesUpOnAVanishedPeer(t *testing.T) {
	t.Parallel()
	for _, start := range []func(*httptest.Server){(*httptest.Server).Start, (*httptest.Server).StartTLS} {
		g := New(Options{}, nil, auth.NewTrust(), rpc.NewMetrics(prometheus.NewRegistry()), nil, nil, slog.New(slog.DiscardHandler))
		server, accepted := httptest.NewUnstartedServer(nil), make(chan net.Conn, 1)
		server.Config = g.http
		server.Config.ConnContext = func(ctx context.Context, conn net.Conn) context.Context {
			if secure, ok := conn.(*tls.Conn); ok {
				conn = secure.NetConn()
			}
			accepted <- conn
			return ctx
		}
		start(server)
		t.Cleanup(server.Close)
		response, err := server.Client().Head(server.URL)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		require.Equal(t, http.StatusOK, response.StatusCode)

		raw, err := (<-accepted).(*net.TCPConn).SyscallConn()
		require.NoError(t, err)
		var millis int
		require.NoError(t, raw.Control(func(fd uintptr) { millis, err = unix.GetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_USER_TIMEOUT) }))
		require.NoError(t, err)
		require.Equal(t, 20_000, millis)
	}
}
