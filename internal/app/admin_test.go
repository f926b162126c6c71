package app_test

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/health/grpc_health_v1"

	"github.com/corazones-online/corazones/internal/app"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

func probe(t *testing.T, addr, path string) (status int, body string) {
	response, err := http.Get("http://" + addr + path)
	require.NoError(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return response.StatusCode, string(text)
}

func probeStatus(t *testing.T, addr, path string) int {
	status, _ := probe(t, addr, path)
	return status
}

func TestAProcessWithoutSigningKeysIsAliveButNotReady(t *testing.T) {
	t.Parallel()
	roles := apptest.Start(t, "--cluster-listen=127.0.0.1:0", "--cluster-secret=right")
	gateway, err := app.Open(t.Context(), parseServe(t, gatewayTo(roles.Cluster, "--cluster-secret=wrong")...), slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error, 1)
	go func() { stopped <- gateway.Run(ctx) }()

	require.Equal(t, http.StatusOK, probeStatus(t, gateway.Addrs().Admin, "/healthz"))
	status, body := probe(t, gateway.Addrs().Admin, "/readyz")
	require.Equal(t, http.StatusServiceUnavailable, status)
	require.Contains(t, body, "signing keys")
	stop()
	require.NoError(t, <-stopped)
}

func TestAProcessStaysReadyWhenAccountGoes(t *testing.T) {
	t.Parallel()
	roles := apptest.Start(t, "--cluster-listen=127.0.0.1:0", "--cluster-secret=s")
	gateway := apptest.Start(t, gatewayTo(roles.Cluster, "--cluster-secret=s")...)
	ana := apptest.Register(t, gateway.GRPC, "ana")
	roles.Stop()
	_, err := ana.Account.GetUser(t.Context(), &accountv1.GetUserRequest{})
	apptest.Refused(t, err, refusal.Unavailable)
	require.Equal(t, http.StatusOK, probeStatus(t, gateway.Admin, "/readyz"))
}

func TestADrainingProcessIsUnreadyAndFinishesItsCalls(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	ana := apptest.Register(t, server.GRPC, "ana")

	// This call is open but has not sent its request. The streams behind it show that it has arrived.
	call, err := ana.Conn.NewStream(t.Context(), &grpc.StreamDesc{ClientStreams: true}, accountv1.AccountService_GetUser_FullMethodName)
	require.NoError(t, err)
	lobby, err := ana.Lobby.WatchLobby(t.Context(), &lobbyv1.WatchLobbyRequest{})
	require.NoError(t, err)
	_, err = lobby.Recv()
	require.NoError(t, err)
	health, err := grpc_health_v1.NewHealthClient(ana.Conn).Watch(t.Context(), &grpc_health_v1.HealthCheckRequest{})
	require.NoError(t, err)
	_, err = health.Recv()
	require.NoError(t, err)

	go server.Stop()
	for err == nil {
		_, err = lobby.Recv()
	}
	apptest.Refused(t, err, refusal.Draining)
	status, body := probe(t, server.Admin, "/readyz")
	require.Equal(t, http.StatusServiceUnavailable, status)
	require.Equal(t, "draining\n", body)
	require.Equal(t, http.StatusOK, probeStatus(t, server.Admin, "/healthz"))

	var response accountv1.GetUserResponse
	require.NoError(t, errors.Join(call.SendMsg(&accountv1.GetUserRequest{}), call.RecvMsg(&response)))
	require.Equal(t, "ana", response.GetUser().GetUsername())
	for err = nil; err == nil; {
		_, err = health.Recv()
	}
	apptest.Refused(t, err, refusal.Draining)
}

func TestProfilesAreServedOnlyOnRequestAndNeverTheCommandLine(t *testing.T) {
	t.Parallel()
	require.Equal(t, http.StatusNotFound, probeStatus(t, apptest.Start(t).Admin, "/debug/pprof/heap"))
	server := apptest.Start(t, "--pprof")
	require.Equal(t, http.StatusOK, probeStatus(t, server.Admin, "/debug/pprof/heap"))
	require.Equal(t, http.StatusNotFound, probeStatus(t, server.Admin, "/debug/pprof/cmdline"))
}
