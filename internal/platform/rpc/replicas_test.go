package rpc

import (
	"context"
	"errors"
	"maps"
	"net"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/health"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/peer"
)

func startReplica(t *testing.T) (port string, server *grpc.Server) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	server = grpc.NewServer()
	grpc_health_v1.RegisterHealthServer(server, health.NewServer())
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	_, port, _ = net.SplitHostPort(listener.Addr().String())
	return port, server
}

func TestCallsSpreadOverReplicasAsTheyComeAndGo(t *testing.T) {
	t.Parallel()
	first, firstServer := startReplica(t)
	second, _ := startReplica(t)
	replicas, err := newReplicas("first:" + first + ", dns:///second:" + second)
	require.NoError(t, err)
	var listed atomic.Value
	var lookups atomic.Int64
	replicas.lookup = func(_ context.Context, host string) ([]string, error) {
		lookups.Add(1)
		if slices.Contains(listed.Load().([]string), host) {
			return []string{"127.0.0.1"}, nil
		}
		return nil, errors.New("no such host")
	}
	listed.Store([]string{"first"})
	conn, err := replicas.dial(NewCredential("secret"), nil)
	require.NoError(t, err)
	defer conn.Close()

	awaitSpread := func(want map[string]int) {
		t.Helper()
		require.Eventually(t, func() bool {
			got := map[string]int{}
			for range 10 {
				var p peer.Peer
				if _, err := grpc_health_v1.NewHealthClient(conn).Check(t.Context(), &grpc_health_v1.HealthCheckRequest{}, grpc.Peer(&p)); err == nil {
					_, port, _ := net.SplitHostPort(p.Addr.String())
					got[port]++
				}
			}
			return maps.Equal(want, got)
		}, time.Minute, 20*time.Millisecond, "calls by port: %v", want)
	}
	awaitSpread(map[string]int{first: 10})

	// No connection breaks, so nothing but a new lookup can find the second.
	listed.Store([]string{"first", "second"})
	awaitSpread(map[string]int{first: 5, second: 5})

	listed.Store([]string{})
	before := lookups.Load()
	require.Eventually(t, func() bool { return lookups.Load() > before+2 }, time.Minute, 20*time.Millisecond)
	awaitSpread(map[string]int{first: 5, second: 5}) // while DNS is down

	firstServer.Stop()
	awaitSpread(map[string]int{second: 10})
}
