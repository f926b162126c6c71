package gateway_test

import (
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"
	grpcstatus "google.golang.org/grpc/status"

	"github.com/corazones-online/corazones/internal/app"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
)

func TestAGatewayWithoutKeysSaysSoUntilItHasThem(t *testing.T) {
	t.Parallel()
	services := apptest.Start(t, "--cluster-listen=127.0.0.1:0", secret)
	account, err := net.Listen("tcp", "127.0.0.1:0") // answers nothing until it relays
	require.NoError(t, err)
	defer account.Close()

	var config app.Config
	_, err = kong.Must(&config).Parse([]string{
		"gateway", secret, "--grpc-listen=127.0.0.1:0", "--http-listen=127.0.0.1:0", "--admin-listen=127.0.0.1:0",
		"--account-addr=" + account.Addr().String(), "--lobby-addr=" + services.Cluster, "--table-addr=" + services.Cluster, "--rating-addr=" + services.Cluster,
	})
	require.NoError(t, err)
	gateway, err := app.Open(t.Context(), config, slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error, 1)
	go func() { stopped <- gateway.Run(ctx) }()
	defer func() { stop(); require.NoError(t, <-stopped) }()

	health := grpc_health_v1.NewHealthClient(apptest.Dial(t, gateway.Addrs().GRPC))
	watch, err := health.Watch(ctx, &grpc_health_v1.HealthCheckRequest{})
	require.NoError(t, err)
	expect := func(want grpc_health_v1.HealthCheckResponse_ServingStatus, keys int) {
		watched, err := watch.Recv()
		require.NoError(t, err)
		require.Equal(t, want, watched.GetStatus())
		checked, err := health.Check(ctx, &grpc_health_v1.HealthCheckRequest{Service: "corazones.table.v1.TableService"})
		require.NoError(t, err)
		require.Equal(t, want, checked.GetStatus())
		status, _, _ := send(t, http.MethodGet, "http://"+gateway.Addrs().HTTP+"/.well-known/jwks.json", "")
		require.Equal(t, keys, status)
	}
	expect(grpc_health_v1.HealthCheckResponse_NOT_SERVING, http.StatusServiceUnavailable)
	go relay(account, services.Cluster)
	expect(grpc_health_v1.HealthCheckResponse_SERVING, http.StatusOK)

	_, err = health.Check(ctx, &grpc_health_v1.HealthCheckRequest{Service: "corazones.club.v1.ClubService"})
	require.Equal(t, codes.NotFound, grpcstatus.Code(err), "this gateway has no address for club")
}

// relay passes connections on to an address until the listener is closed.
func relay(listener net.Listener, addr string) {
	pipe := func(to, from net.Conn) {
		_, _ = io.Copy(to, from)
		_ = to.Close()
	}
	for {
		near, err := listener.Accept()
		if err != nil {
			return
		}
		if far, err := net.Dial("tcp", addr); err == nil {
			go pipe(near, far)
			go pipe(far, near)
		}
	}
}
