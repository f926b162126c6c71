package main

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
)

// command runs corazones and returns its status and what it printed.
func command(t *testing.T, args ...string) (status int, out, errOut string) {
	var o, e strings.Builder
	status = run(t.Context(), args, &console{in: strings.NewReader(""), out: &o, err: &e})
	return status, o.String(), e.String()
}

func TestAServerThatCannotStartSaysWhyInOneLine(t *testing.T) {
	t.Parallel()
	running := apptest.Start(t)
	// Something that is neither Redis nor PostgreSQL, and hangs up.
	rude, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer rude.Close()
	go func() {
		for conn, err := rude.Accept(); err == nil; conn, err = rude.Accept() {
			conn.Close()
		}
	}()
	empty := filepath.Join(t.TempDir(), "empty")
	require.NoError(t, os.WriteFile(empty, []byte("\r\n"), 0o600))
	peers := " --account-addr=127.0.0.1:1 --lobby-addr=127.0.0.1:1 --table-addr=127.0.0.1:1 --rating-addr=127.0.0.1:1"

	for args, want := range map[string]string{
		"--no-such-flag":                                   "unknown flag --no-such-flag",
		"--drain-time=soon":                                "--drain-time",
		"--allow-origins=example.org":                      "not an origin",
		"dealer":                                           `no role "dealer"`,
		"--grpc-listen=50051":                              `--grpc-listen: "50051" is not an address`,
		"--http-listen=" + running.HTTP:                    "--http-listen: listen tcp " + running.HTTP,
		"--data-dir=" + running.Config.Cluster.DataDir:     "another corazones is using",
		"--data-dir=" + empty:                              "--data-dir",
		"--redis=localhost:6379":                           "must look like redis://",
		"--redis=redis://:hunter2%zz@localhost":            "percent-encoded",
		"--redis=redis://:hunter2@" + rude.Addr().String(): "cannot use Redis at " + rude.Addr().String(),
		"--database=postgres://u:hunter2@" + rude.Addr().String() + "/x": "cannot use PostgreSQL at " + rude.Addr().String(),
		"--database=mysql://u:hunter2@localhost":                         "must look like postgres://",
		"--cluster-secret-file=" + empty:                                 "is empty",
		"--tls-cert=" + empty:                                            "--tls-cert and --tls-key go together",
		"--registration=code":                                            "needs --registration-code",
		"--registration-code=hunter2":                                    "add --registration=code",
		"--registration=invite":                                          "--registration must be one of",
		"--server-name=" + strings.Repeat("x", 61):                       "--server-name takes up to 60",
		"--table-partitions=0":                                           "--table-partitions",
		"table" + peers:                                                  "table needs --redis",
		"account" + peers:                                                "account needs --database",
		"account --database=postgres://127.0.0.1:1/x":                    "account needs --lobby-addr",
		"gateway --cluster-secret=s":                                     "gateway needs --account-addr",
		"gateway" + peers:                                                "need --cluster-secret",
		"gateway --cluster-secret=s" + peers + " --table-addr=table":     `--table-addr: "table" is not host:port`,
	} {
		status, out, errOut := command(t, append([]string{
			"serve", "--grpc-listen=127.0.0.1:0", "--http-listen=127.0.0.1:0", "--admin-listen=127.0.0.1:0", "--data-dir=" + t.TempDir(),
		}, strings.Split(args, " ")...)...)
		require.NotZero(t, status, args)
		require.Empty(t, out, args)
		require.Contains(t, errOut, want, args)
		require.Equal(t, 1, strings.Count(errOut, "\n"), errOut)
		require.NotContains(t, errOut, "hunter2")
	}
}

func TestHelpAndVersion(t *testing.T) {
	t.Parallel()
	for args, want := range map[string]string{"": "Commands:", "serve --help": "$CORAZONES_DATA_DIR", "admin --help": "show-table", "version": "corazones "} {
		status, out, errOut := command(t, strings.Fields(args)...)
		require.Zero(t, status, errOut)
		require.Contains(t, out, want)
	}
}

func TestAnOperatorShowsAndEndsATable(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	player := apptest.Register(t, server.GRPC, "stuck")
	tableID, dir := apptest.Sit(t, nil, player), "--data-dir="+server.Config.Cluster.DataDir

	status, out, errOut := command(t, "admin", "show-table", tableID, dir)
	require.Zero(t, status, errOut)
	require.Contains(t, out, "hand 0, readying, waiting for north (")
	require.Regexp(t, `north +present +0 +0 +`+player.ID+` +stuck`, out)

	status, _, errOut = command(t, "admin", "end-table", tableID, dir)
	require.Zero(t, status, errOut)
	require.Equal(t, gamev1.EndReason_END_REASON_CANCELLED, player.Game(t, tableID).GetReason())
	apptest.Sit(t, nil, player)

	status, _, errOut = command(t, "admin", "show-table", "nowhere", dir)
	require.Equal(t, 1, status)
	require.Contains(t, errOut, "no such table")
	status, _, errOut = command(t, "admin", "show-table", tableID, "--data-dir="+t.TempDir())
	require.Equal(t, 1, status)
	require.Contains(t, errOut, "no server is running")
}
