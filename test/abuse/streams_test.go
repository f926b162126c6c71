//go:build linux

package abuse

import (
	"fmt"
	"net"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

func connect(t *testing.T, to string) *net.TCPConn {
	conn, err := dial(home, to)
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

func awaitSum(t *testing.T, server *apptest.Server, series string, want float64) {
	t.Helper()
	apptest.Eventually(t, func() error {
		if got := sum(server.Metrics(t), series); got != want {
			return fmt.Errorf("%s is %v, not %v", series, got, want)
		}
		return nil
	})
}

func TestAStreamThatIsNotReadCanStillBeEnded(t *testing.T) {
	t.Parallel()
	t.Run("direct", func(t *testing.T) {
		t.Parallel()
		server := apptest.Start(t)
		endUnreadStreams(t, server, server)
	})
	t.Run("forwarding", func(t *testing.T) {
		t.Parallel()
		const secret = "--cluster-secret=known to every role"
		services := apptest.Start(t, "--cluster-listen=127.0.0.1:0", secret)
		args := []string{"gateway", secret}
		for _, role := range []string{"account", "lobby", "table", "rating"} {
			args = append(args, "--"+role+"-addr="+services.Cluster)
		}
		endUnreadStreams(t, apptest.Start(t, args...), services)
	})
}

func endUnreadStreams(t *testing.T, gateway, services *apptest.Server) {
	const open = `corazones_rpc_streams\{method="corazones.lobby.v1.LobbyService/WatchLobby"`
	users := apptest.Players(t, gateway.GRPC, "tabs", "leaver", "cheat", "stayer", "talker")
	var native []*h2
	for i, user := range users[:4] {
		token := []string{"authorization", "Bearer " + user.Session.GetAccessToken()}
		if web := newH2(connect(t, gateway.HTTP), 0); i%2 == 0 {
			web.call(watchLobby, nothing, true, token...)
		} else {
			lines := web.open("POST", watchLobby, append(token, "content-type", "application/json", "accept", "application/x-ndjson")...)
			require.NoError(t, web.WriteData(lines, true, nil))
		}
		socket := connect(t, gateway.HTTP)
		require.NoError(t, socket.SetReadBuffer(4<<10))
		upgrade(socket)
		_, err := socket.Write(socketCalls(1, watchLobby, token[1]))
		require.NoError(t, err)
		native = append(native, newH2(connect(t, gateway.GRPC), 0))
		native[i].call(watchLobby, nothing, true, token...)
	}
	awaitSum(t, gateway, open, 12)
	const blocked = 12 * 256.0 / (32 << 10) // KiB each, of the pool's
	apptest.Eventually(t, func() error {
		for range 25 { // many for each look, so that the streams fill long before they are reset for not reading
			_, err := users[4].Lobby.SendChat(t.Context(), &lobbyv1.SendChatRequest{RoomId: "main", Text: strings.Repeat("🂡", 500)})
			require.NoError(t, err)
		}
		return unless(sum(gateway.Metrics(t), usage("user_waiting")) >= blocked)
	})
	ended := func(user int, reason string, left float64) {
		awaitSum(t, gateway, open, left)
		awaitSum(t, services, open, left)
		require.NoError(t, native[user].WriteWindowUpdate(0, 1<<20)) // on a quick machine one update has more chat than a connection's window
		require.NoError(t, native[user].WriteWindowUpdate(1, 1<<20))
		got := native[user].nextEnd(t)
		require.Equal(t, reason, got)
	}

	_, err := users[1].Account.Logout(t.Context(), &accountv1.LogoutRequest{})
	require.NoError(t, err)
	ended(1, "BAD_TOKEN", 9)

	_, err = clusterv1.NewAccountServiceClient(services.Operator(t, "account")).SetBan(t.Context(), &clusterv1.SetBanRequest{User: "cheat", Banned: true})
	require.NoError(t, err)
	ended(2, "BAD_TOKEN", 6)

	for range 16 {
		stream, err := users[0].Lobby.WatchLobby(t.Context(), &lobbyv1.WatchLobbyRequest{RoomId: "beginners"})
		require.NoError(t, err)
		_, err = stream.Recv()
		require.NoError(t, err)
	}
	ended(0, "TOO_MANY_STREAMS", 19)

	gateway.Stop()
	if gateway != services {
		awaitSum(t, services, open, 0)
	}
}
