package app_test

import (
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/app"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
)

// callAccount makes a cluster-only call that changes nothing.
func callAccount(t *testing.T, caller app.Cluster) error {
	conn, err := caller.Connect("account")
	require.NoError(t, err)
	defer conn.Close()
	stream, err := clusterv1.NewAccountServiceClient(conn).WatchTrust(t.Context(), &clusterv1.WatchTrustRequest{})
	if err == nil {
		_, err = stream.Recv()
	}
	return err
}

func parseServe(t *testing.T, args ...string) (config app.Config) {
	_, err := kong.Must(&config).Parse(slices.Concat([]string{
		"--grpc-listen=127.0.0.1:0", "--http-listen=127.0.0.1:0", "--admin-listen=127.0.0.1:0", "--data-dir=" + apptest.DataDir(t),
	}, args))
	require.NoError(t, err)
	return config
}

func secretFile(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "secret")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestNeighbouringStagesOfARotationWorkTogether(t *testing.T) {
	t.Parallel()
	stages := []struct{ secret, old string }{{"first", ""}, {"second", "first"}, {"second", ""}}
	for i, served := range stages {
		server := apptest.Start(t, "--cluster-listen=127.0.0.1:0", "--cluster-secret="+served.secret, "--old-cluster-secret="+served.old)
		for j, caller := range stages {
			err := callAccount(t, app.Cluster{ServiceAddrs: app.ServiceAddrs{AccountAddr: server.Cluster}, ClusterSecret: caller.secret, OldClusterSecret: caller.old})
			if max(i-j, j-i) <= 1 {
				require.NoError(t, err, "stage %d calls stage %d", j, i)
			} else {
				apptest.Refused(t, err, refusal.BadClusterCredential)
			}
		}
	}
}

func TestASecretIsTheSameHoweverItWasSaved(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t, "--cluster-listen=127.0.0.1:0", "--cluster-secret=señal\n")
	for _, text := range []string{"señal", "señal\n", "\uFEFFseñal\r\n"} {
		require.NoError(t, callAccount(t, app.Cluster{ServiceAddrs: app.ServiceAddrs{AccountAddr: server.Cluster}, ClusterSecretFile: secretFile(t, text)}), "%q", text)
	}
}

func TestOnlyTheOwnerCanReachTheSocketThatNeedsNoSecret(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	require.NoError(t, callAccount(t, server.Config.Cluster))
	info, err := os.Stat(filepath.Join(server.Config.Cluster.DataDir, "admin.sock"))
	require.NoError(t, err)
	require.Zero(t, info.Mode().Perm()&0o077)
}

func TestNoClusterPortOpensWithoutASecret(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		complaint string
		args      []string
	}{
		{"need --cluster-secret", nil},
		{"need --cluster-secret", []string{"--cluster-secret= \n"}},
		{"need --cluster-secret", []string{"--old-cluster-secret=first"}},
		{"is empty", []string{"--cluster-secret-file=" + secretFile(t, "\n")}},
		{"not both", []string{"--cluster-secret=a", "--cluster-secret-file=" + secretFile(t, "b")}},
	} {
		_, err := app.Open(t.Context(), parseServe(t, append(c.args, "--cluster-listen=127.0.0.1:0")...), slog.New(slog.DiscardHandler))
		require.ErrorContains(t, err, c.complaint)
	}
}

func TestAStoresPasswordIsNeverPrinted(t *testing.T) {
	t.Parallel()
	for _, flag := range []string{
		"--redis=redis://:hunter2%@127.0.0.1:1", "--redis=:hunter2@127.0.0.1:1", "--redis=redis://:1/hunter2@127.0.0.1:1",
		"--redis=redis://:1?hunter2@127.0.0.1:1", "--redis=redis://:1#hunter2@127.0.0.1:1",
		"--database=postgres://u:hunter2%@127.0.0.1:1/d", "--database=host=127.0.0.1 port=1 password=hunter2",
	} {
		_, err := app.Open(t.Context(), parseServe(t, flag), slog.New(slog.DiscardHandler))
		require.ErrorContains(t, err, "percent-encoded", flag)
		require.NotContains(t, err.Error(), "hunter2")
	}
}
