package app_test

import (
	"crypto/tls"
	"errors"
	"log/slog"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"

	"github.com/corazones-online/corazones/internal/app"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/tlstest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

func TestBothPublicPortsSpeakTLS(t *testing.T) {
	t.Parallel()
	authority := tlstest.NewAuthority(t)
	files := authority.Issue(t, "127.0.0.1")
	server := apptest.Start(t, "--tls-cert="+files.Cert, "--tls-key="+files.Key)

	conn, err := grpc.NewClient(server.GRPC, grpc.WithTransportCredentials(credentials.NewTLS(authority.Client())))
	require.NoError(t, err)
	defer conn.Close()
	_, err = accountv1.NewAccountServiceClient(conn).Register(t.Context(), &accountv1.RegisterRequest{Username: "ana", Password: apptest.Password})
	require.NoError(t, err)
	_, err = accountv1.NewAccountServiceClient(apptest.Dial(t, server.GRPC)).Login(t.Context(), &accountv1.LoginRequest{Username: "ana", Password: apptest.Password})
	require.Error(t, err, "plain text is not served")

	for _, major := range []int{1, 2} {
		client := &http.Client{Transport: &http.Transport{TLSClientConfig: authority.Client(), ForceAttemptHTTP2: major == 2}}
		response, err := client.Post("https://"+server.HTTP+accountv1.AccountService_Login_FullMethodName, "application/json",
			strings.NewReader(`{"username": "ana", "password": "`+apptest.Password+`"}`))
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		require.Equal(t, []int{http.StatusOK, major}, []int{response.StatusCode, response.ProtoMajor})
		client.CloseIdleConnections()
	}
}

func TestARenewedCertificateIsServedWithoutARestart(t *testing.T) {
	t.Parallel()
	authority := tlstest.NewAuthority(t)
	files, renewed := authority.Issue(t, "127.0.0.1", "old.test"), authority.Issue(t, "127.0.0.1", "new.test")
	server := apptest.Start(t, "--tls-cert="+files.Cert, "--tls-key="+files.Key,
		"--cluster-tls-cert="+files.Cert, "--cluster-tls-key="+files.Key, "--cluster-listen=127.0.0.1:0", "--cluster-secret=s")
	serves := func(name string) (err error) {
		for _, addr := range []string{server.GRPC, server.HTTP, server.Cluster} {
			config := authority.Client()
			config.ServerName, config.NextProtos = name, []string{"h2"}
			conn, failure := tls.Dial("tcp", addr, config)
			if err = errors.Join(err, failure); failure == nil {
				_ = conn.Close()
			}
		}
		return err
	}

	// The first handshake reads the files, and finds a certificate without its key.
	require.NoError(t, os.Rename(renewed.Cert, files.Cert))
	require.NoError(t, serves("old.test"))
	require.NoError(t, os.Rename(renewed.Key, files.Key))
	apptest.Eventually(t, func() error { return serves("new.test") })
}

func TestRolesCheckEachOthersCertificates(t *testing.T) {
	t.Parallel()
	authority := tlstest.NewAuthority(t)
	files := authority.Issue(t, "localhost")
	roles := apptest.Start(t, "--cluster-listen=127.0.0.1:0", "--cluster-secret=s", "--cluster-tls-cert="+files.Cert, "--cluster-tls-key="+files.Key)
	byName := strings.Replace(roles.Cluster, "127.0.0.1", "localhost", 1)

	gateway := apptest.Start(t, gatewayTo(byName, "--cluster-secret=s", "--cluster-tls-ca="+authority.File)...)
	ana := apptest.Register(t, gateway.GRPC, "ana")
	require.NotNil(t, apptest.Finish(t, apptest.Sit(t, nil, ana), ana)[0].Result())

	for complaint, caller := range map[string]app.Cluster{
		"unknown authority": {ServiceAddrs: app.ServiceAddrs{AccountAddr: byName}, ClusterTLSCA: tlstest.NewAuthority(t).File},
		"127.0.0.1 because": {ServiceAddrs: app.ServiceAddrs{AccountAddr: roles.Cluster}, ClusterTLSCA: authority.File},
		"Unavailable":       {ServiceAddrs: app.ServiceAddrs{AccountAddr: byName}},
	} {
		caller.ClusterSecret = "s"
		require.ErrorContains(t, callAccount(t, caller), complaint)
	}
}

func TestUnusableCertificatesStopTheStart(t *testing.T) {
	t.Parallel()
	authority := tlstest.NewAuthority(t)
	files, other := authority.Issue(t, "localhost"), authority.Issue(t, "localhost")
	for complaint, args := range map[string][]string{
		"--tls-cert and --tls-key go together":           {"--tls-cert=" + files.Cert},
		"--tls-cert: tls: private key does not match":    {"--tls-cert=" + files.Cert, "--tls-key=" + other.Key},
		"--cluster-tls-ca: " + files.Key + " has no PEM": gatewayTo("127.0.0.1:1", "--cluster-secret=s", "--cluster-tls-ca="+files.Key),
	} {
		_, err := app.Open(t.Context(), parseServe(t, args...), slog.New(slog.DiscardHandler))
		require.ErrorContains(t, err, complaint)
	}
}

// gatewayTo returns the arguments of a gateway that finds every role at one address.
func gatewayTo(addr string, args ...string) []string {
	return slices.Concat([]string{"gateway", "--account-addr=" + addr, "--lobby-addr=" + addr, "--table-addr=" + addr, "--rating-addr=" + addr}, args)
}
