package main

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/require"
)

func TestADomainMovesTheHTTPPortUnlessOneWasChosen(t *testing.T) {
	port := func(args ...string) string {
		var parsed commands
		_, err := kong.Must(&parsed, kong.DefaultEnvars("CORAZONES")).Parse(append([]string{"serve"}, args...))
		require.NoError(t, err)
		return parsed.Serve.Gateway.HTTPListen
	}
	require.Equal(t, ":8080", port())
	require.Equal(t, ":443", port("--domain=hearts.test"))
	require.Equal(t, ":8080", port("--domain=hearts.test", "--http-listen=:8080"))
	t.Setenv("CORAZONES_DOMAIN", "hearts.test")
	require.Equal(t, ":443", port())
	t.Setenv("CORAZONES_HTTP_LISTEN", ":8080")
	require.Equal(t, ":8080", port())
}

func TestADomainThatCannotBeServedSaysWhyInOneLine(t *testing.T) {
	t.Parallel()
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer taken.Close()
	// Should a server start after all, its authority is this port, which never answers.
	authority := "--acme-directory=https://" + taken.Addr().String()
	damaged := t.TempDir()
	stored := filepath.Join(damaged, "certificates", "certificates", strings.ReplaceAll(taken.Addr().String(), ":", "-"), "hearts.test")
	require.NoError(t, os.MkdirAll(stored, 0o700))
	for _, kind := range []string{".crt", ".key", ".json"} {
		require.NoError(t, os.WriteFile(filepath.Join(stored, "hearts.test"+kind), []byte("{}"), 0o600))
	}
	file := filepath.Join(stored, "hearts.test.crt")

	for args, want := range map[string]string{
		"--domain=192.0.2.7":        "is an IP address",
		"--domain=hearts.test:8443": "without a port",
		"--tls-cert=" + file:        "not both",
		"gateway":                   "--domain is for one process with every role",
		"--acme-directory=":         "--acme-directory",
		"--acme-directory=http://" + taken.Addr().String(): "is not a URL such as https://",
		"--acme-email=you":                           "not an e-mail address",
		"--acme-ca=" + file:                          "has no PEM certificate",
		"--redirect-listen=" + taken.Addr().String(): "--redirect-listen: listen tcp",
		"--data-dir=" + damaged:                      "remove that directory to get a new one",
		"--data-dir=" + file + " --redis=redis://" + taken.Addr().String() + " --database=postgres://" + taken.Addr().String(): "--data-dir",
	} {
		status, _, errOut := command(t, append([]string{
			"serve", "--domain=hearts.test", authority, "--data-dir=" + t.TempDir(),
			"--grpc-listen=127.0.0.1:0", "--http-listen=127.0.0.1:0", "--redirect-listen=127.0.0.1:0", "--admin-listen=127.0.0.1:0",
		}, strings.Split(args, " ")...)...)
		require.NotZero(t, status, args)
		require.Contains(t, errOut, want, args)
		require.Equal(t, 1, strings.Count(errOut, "\n"), errOut)
	}
}
