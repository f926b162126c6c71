//go:build linux

package processes

import (
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"

	"connectrpc.com/connect"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/rig"
	"github.com/corazones-online/corazones/internal/testkit/tlstest"
	"github.com/corazones-online/corazones/internal/tools/webclient"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/pkg/client"
)

const webHost, grpcHost = "hearts.example.org", "grpc.hearts.example.org"

func TestTheDocumentedProxiesPassStreamsAndAddresses(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../../docs/proxies.md")
	require.NoError(t, err)
	for language, start := range map[string]func(r *rig.Rig, example, addr string, files tlstest.Files){
		"nginx": func(r *rig.Rig, example, addr string, files tlstest.Files) {
			startNginx(r, addr, strings.NewReplacer(
				"listen 443", "listen "+addr, "/etc/corazones/cert.pem", files.Cert, "/etc/corazones/key.pem", files.Key).Replace(example))
		},
		"caddyfile": func(r *rig.Rig, example, addr string, files tlstest.Files) {
			_, port, _ := net.SplitHostPort(addr)
			startCaddy(r, addr, "protocols h1 h2", strings.ReplaceAll(example, " {\n", fmt.Sprintf(":%s {\ntls %s %s\n", port, files.Cert, files.Key)))
		},
	} {
		t.Run(language, func(t *testing.T) {
			r, authority := rig.New(t), tlstest.NewAuthority(t)
			server, addr := r.Server("corazones", "--trusted-proxies=127.0.0.1/32"), r.Addr()
			server.Start()
			_, example, found := strings.Cut(strings.ReplaceAll(string(page), "\r", ""), "```"+language+"\n")
			require.True(t, found)
			example, _, _ = strings.Cut(example, "```")
			example = strings.NewReplacer("127.0.0.1:8080", server.HTTP, "127.0.0.1:50051", server.GRPC).Replace(example)
			start(r, example, addr, authority.Issue(t, webHost, grpcHost))

			// Whatever the name, players connect to the proxy, from an address that is not the proxy's.
			dial := func(ctx context.Context, _ string) (net.Conn, error) {
				return (&net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(r.Host)}}).DialContext(ctx, "tcp", addr)
			}
			require.Equal(t, []string{r.Host, r.Host, r.Host}, useBothPorts(t, dial, authority.Client()))
		})
	}
}

// useBothPorts logs in on each port and on a WebSocket, opens streams, and returns the addresses that the server noted.
func useBothPorts(t *testing.T, dial func(context.Context, string) (net.Conn, error), secure *tls.Config) (addresses []string) {
	ctx, cancel := context.WithTimeout(t.Context(), apptest.Patience)
	defer cancel()
	native, err := client.Dial("passthrough:///"+grpcHost, grpc.WithContextDialer(dial), grpc.WithTransportCredentials(credentials.NewTLS(secure)))
	require.NoError(t, err)
	defer native.Close()
	_, err = native.Register(ctx, names[0], apptest.Password)
	require.NoError(t, err)
	stream, err := native.Lobby.WatchLobby(ctx, &lobbyv1.WatchLobbyRequest{})
	require.NoError(t, err)
	_, err = stream.Recv()
	require.NoError(t, err)

	browser := &http.Client{Transport: &http.Transport{
		TLSClientConfig: secure.Clone(), ForceAttemptHTTP2: true,
		DialContext: func(ctx context.Context, _, addr string) (net.Conn, error) { return dial(ctx, addr) },
	}}
	const site = "https://" + webHost
	login, err := connect.NewClient[accountv1.LoginRequest, accountv1.LoginResponse](browser, site+accountv1.AccountService_Login_FullMethodName).
		CallUnary(ctx, connect.NewRequest(&accountv1.LoginRequest{Username: names[0], Password: apptest.Password}))
	require.NoError(t, err)
	watch := connect.NewRequest(&lobbyv1.WatchLobbyRequest{})
	watch.Header().Set("Authorization", "Bearer "+login.Msg.GetSession().GetAccessToken())
	web, err := connect.NewClient[lobbyv1.WatchLobbyRequest, lobbyv1.WatchLobbyResponse](browser, site+lobbyv1.LobbyService_WatchLobby_FullMethodName).
		CallServerStream(ctx, watch)
	require.NoError(t, err)
	require.True(t, web.Receive(), "the proxy holds the snapshot back: %v", web.Err())

	socket, err := webclient.DialSocket(ctx, site, &http.Client{Transport: fromPage{site, &http.Transport{
		TLSClientConfig: secure.Clone(), DialContext: browser.Transport.(*http.Transport).DialContext,
	}}})
	require.NoError(t, err)
	defer socket.Close()
	_, err = accountv1.NewAccountServiceClient(socket).Login(ctx, &accountv1.LoginRequest{Username: names[0], Password: apptest.Password})
	require.NoError(t, err)

	listed, err := native.Account.ListSessions(ctx, &accountv1.ListSessionsRequest{})
	require.NoError(t, err)
	for _, session := range listed.GetSessions() {
		addresses = append(addresses, session.GetAddress())
	}
	return addresses
}

// fromPage names the page's origin in each request, as a browser does when it opens a WebSocket.
type fromPage struct {
	origin string
	next   http.RoundTripper
}

func (p fromPage) RoundTrip(r *http.Request) (*http.Response, error) {
	r.Header.Set("Origin", p.origin)
	return p.next.RoundTrip(r)
}

// startProxy starts a proxy, and waits until it listens at addr.
func startProxy(proxy *rig.Process, addr string) {
	proxy.Ready = func() error {
		conn, err := net.Dial("tcp", addr)
		if err != nil {
			return err
		}
		return conn.Close()
	}
	proxy.Start()
}
