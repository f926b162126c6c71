//go:build linux

package domain_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/rig"
)

func TestThePlainPortOnlyShowsTheWayToHTTPS(t *testing.T) {
	t.Parallel()
	ca := rig.New(t).Pebble(0)
	server := serve(t, ca, "plain.test")
	awaitCertificate(t, server.HTTP, ca.Client("plain.test"))
	_, port, _ := net.SplitHostPort(server.HTTP)
	for _, c := range []struct {
		request, host string
		status        int
		want          string
	}{
		{"GET /?table=a%20b", "plain.test", 308, "https://plain.test/?table=a%20b"},
		{"GET /a%2Fb", "plain.test:8080", 308, "https://plain.test:" + port + "/a%2Fb"},
		{"GET //other.test/", "other.test", 308, "https://plain.test//other.test/"},
		{"GET http:@other.test", "other.test", 308, `"https://plain.test"`},
		{"GET /.well-known/acme-challenge/guess", "plain.test", 308, "https://plain.test/.well-known"},
		{"POST /corazones.account.v1.AccountService/Login", "plain.test", 400, "use https://plain.test."},
	} {
		conn, err := net.Dial("tcp", server.Redirect)
		require.NoError(t, err)
		defer conn.Close()
		fmt.Fprintf(conn, "%s HTTP/1.1\r\nHost: %s\r\n\r\n", c.request, c.host)
		response, err := http.ReadResponse(bufio.NewReader(conn), nil)
		require.NoError(t, err)
		body, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		require.Equal(t, c.status, response.StatusCode, c.request)
		require.Contains(t, string(body), c.want)
	}
}

func TestThePlainPortSharesTheGatewaysLimits(t *testing.T) {
	t.Parallel()
	server := serve(t, rig.New(t).Pebble(0), "crowded.test", "--rate-limit=true")
	const share = 1536 // of anonymous connections, for one address
	var last net.Conn
	for range share + 1 {
		conn, err := net.Dial("tcp", server.Redirect)
		require.NoError(t, err)
		defer conn.Close()
		last = conn
	}
	fmt.Fprint(last, "GET / HTTP/1.0\r\n\r\n")
	answer, err := io.ReadAll(last)
	require.NoError(t, err)
	require.Contains(t, string(answer), "308")
	require.NotZero(t, metric(t, server, `corazones_gateway_limit_hits_total{limit="anonymous_connections",scope="each"}`))
}
