//go:build linux

package domain_test

import (
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/rig"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

// serve starts a server where Pebble looks for it. Each test needs a name of its own, since certmagic keeps a
// process's challenges by name.
func serve(t *testing.T, ca *rig.Pebble, name string, args ...string) *apptest.Server {
	t.Helper()
	return apptest.Start(t, slices.Concat(ca.Flags, []string{"--domain=" + name, "--http-listen=" + ca.TLS, "--redirect-listen=" + ca.HTTP}, args)...)
}

func handshake(addr string, client *tls.Config) (*x509.Certificate, error) {
	conn, err := tls.Dial("tcp", addr, client)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	return conn.ConnectionState().PeerCertificates[0], nil
}

func awaitCertificate(t *testing.T, addr string, client *tls.Config) (leaf *x509.Certificate) {
	t.Helper()
	apptest.Eventually(t, func() (err error) {
		leaf, err = handshake(addr, client)
		return err
	})
	return leaf
}

func awaitLog(t *testing.T, server *apptest.Server, pattern string) {
	t.Helper()
	apptest.Eventually(t, func() error {
		if !regexp.MustCompile(pattern).MatchString(server.Log()) {
			return fmt.Errorf("the log has no %s", pattern)
		}
		return nil
	})
}

func metric(t *testing.T, server *apptest.Server, series string) float64 {
	t.Helper()
	_, rest, _ := strings.Cut(server.Metrics(t), "\n"+series+" ")
	text, _, _ := strings.Cut(rest, "\n")
	value, err := strconv.ParseFloat(text, 64)
	require.NoError(t, err, series)
	return value
}

const lifeUsed = "corazones_certificate_life_used_ratio"

func playAGame(t *testing.T, addr, name string, client *tls.Config) {
	t.Helper()
	dial := func(options ...grpc.DialOption) *grpc.ClientConn {
		conn, err := grpc.NewClient(addr, append(options, grpc.WithTransportCredentials(credentials.NewTLS(client)))...)
		require.NoError(t, err)
		t.Cleanup(func() { _ = conn.Close() })
		return conn
	}
	registered, err := accountv1.NewAccountServiceClient(dial()).Register(t.Context(), &accountv1.RegisterRequest{Username: name, Password: apptest.Password})
	require.NoError(t, err)
	conn := dial(grpc.WithPerRPCCredentials(apptest.Bearer(registered.GetSession().GetAccessToken())))
	p := &apptest.Player{Name: name, Lobby: lobbyv1.NewLobbyServiceClient(conn), Table: tablev1.NewTableServiceClient(conn)}
	tableID := apptest.Sit(t, &lobbyv1.OpenTableRequest{Rules: &gamev1.Rules{TargetScore: 25}}, p)
	require.Equal(t, gamev1.EndReason_END_REASON_FINISHED, apptest.Finish(t, tableID, p)[0].Result().GetReason())
}

func TestAGameIsPlayedOverACertificateThatOutlivesARestart(t *testing.T) {
	t.Parallel()
	ca := rig.New(t).Pebble(0)
	client := ca.Client("xn--corazn-fxa.test")
	server := serve(t, ca, "https://Corazón.test./", "--acme-email=club@example.org")
	first := awaitCertificate(t, server.HTTP, client)
	playAGame(t, server.GRPC, "native", client)
	playAGame(t, server.HTTP, "web", client)
	require.Less(t, metric(t, server, lifeUsed), 0.01)

	for _, stranger := range []string{"stranger.test", "www.xn--corazn-fxa.test"} {
		_, err := handshake(server.HTTP, ca.Client(stranger))
		require.ErrorContains(t, err, "valid for xn--corazn-fxa.test, not "+stranger)
		challenge := ca.Client(stranger)
		challenge.NextProtos = []string{"acme-tls/1"}
		_, err = handshake(server.HTTP, challenge)
		require.Error(t, err)
	}
	server.Stop()
	require.NotRegexp(t, "level=(WARN|ERROR).* domain=", server.Log(), "strangers fill no log")

	dir, keys := server.Config.Cluster.DataDir, 0
	require.NoError(t, filepath.Walk(filepath.Join(dir, "certificates"), func(path string, info fs.FileInfo, err error) error {
		require.NoError(t, err)
		require.Zero(t, info.Mode().Perm()&0o077, path)
		keys += strings.Count(info.Name(), ".key")
		return nil
	}))
	require.Equal(t, 2, keys, "the account's and the certificate's")

	server = serve(t, ca, "corazón.test", "--data-dir="+dir)
	again, err := handshake(server.HTTP, client)
	require.NoError(t, err, "it is served from the first moment")
	require.Equal(t, first.SerialNumber, again.SerialNumber)
	playAGame(t, server.GRPC, "later", client)
	require.Equal(t, 1, ca.Orders())
}

func TestEitherChallengeIsEnough(t *testing.T) {
	t.Parallel()
	for name, closed := range map[string]string{"by-tls.test": "--redirect-listen=", "by-http.test": "--http-listen=127.0.0.1:0"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ca := rig.New(t).Pebble(0)
			require.Equal(t, []string{name}, awaitCertificate(t, serve(t, ca, name, closed).HTTP, ca.Client(name)).DNSNames)
		})
	}
}

func TestACertificateIsRenewedAndItsExpiryReported(t *testing.T) {
	t.Parallel()
	ca := rig.New(t).Pebble(6 * time.Second)
	name := strings.ToLower(rand.Text()) + ".test" // certmagic remembers a name's failures for as long as the process runs
	server := serve(t, ca, name)
	client := ca.Client(name)
	first := awaitCertificate(t, server.HTTP, client)
	for _, addr := range []string{server.HTTP, server.GRPC} {
		apptest.Eventually(t, func() error {
			if !awaitCertificate(t, addr, client).NotAfter.After(first.NotAfter) {
				return errors.New("the first certificate is still served")
			}
			return nil
		})
	}

	ca.Kill()
	awaitLog(t, server, `level=ERROR msg="cannot get a certificate.* renewal=true`)
	apptest.Eventually(t, func() error {
		if used := metric(t, server, lifeUsed); used != 1 {
			return fmt.Errorf("%s is %v", lifeUsed, used)
		}
		return nil
	})
	server.Stop()
	awaitLog(t, serve(t, ca, name, "--data-dir="+server.Config.Cluster.DataDir), `level=WARN msg="the certificate is near or past its expiry`)
}

func TestAMissingCertificateIsReported(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	ca := r.Pebble(0)
	for name, c := range map[string]struct {
		args  []string
		cause string
	}{
		"walled.test":    {[]string{"--http-listen=127.0.0.1:0", "--redirect-listen=127.0.0.1:0"}, "authorization failed"},
		"down.test":      {[]string{"--http-listen=127.0.0.1:0", "--redirect-listen=", "--acme-directory=https://" + r.Addr()}, "connection refused"},
		"untrusted.test": {[]string{"--http-listen=127.0.0.1:0", "--redirect-listen=", "--acme-ca="}, "unknown authority"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := serve(t, ca, name, c.args...)
			awaitLog(t, server, `level=ERROR msg="cannot get a certificate.*`+c.cause)
			require.InDelta(t, 1, metric(t, server, lifeUsed), 0)
		})
	}
}
