package main

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
)

func runLoad(t *testing.T, args string) (status int, out, errOut string) {
	t.Helper()
	var o, e strings.Builder
	status = run(t.Context(), strings.Fields("load "+args), &console{in: strings.NewReader(""), out: &o, err: &e})
	return status, o.String(), e.String()
}

func TestLoadReportsAndUsesItsAccountsAgain(t *testing.T) {
	t.Parallel()
	args := "--tables 2 --pace 100ms --duration 1s --target " + apptest.Start(t).GRPC
	status, out, errOut := runLoad(t, args+" --json")
	require.Zero(t, status, errOut)
	require.Empty(t, errOut, "no progress line without a terminal")
	var report map[string]float64
	require.NoError(t, json.Unmarshal([]byte(out), &report))
	require.Equal(t, []string{"end_time", "errors", "moves", "moves_per_second", "p50_ms", "p99_ms", "start_time"}, slices.Sorted(maps.Keys(report)))
	require.Positive(t, report["moves"])
	require.LessOrEqual(t, report["moves"], 20.0)

	status, out, errOut = runLoad(t, args)
	require.Zero(t, status, errOut)
	require.Regexp(t, `^moves +\d+ in .*\nlatency +p50 .*\nerrors +0\n$`, out)

	status, _, errOut = runLoad(t, args+" --password something-else")
	require.Equal(t, 1, status)
	require.Contains(t, errOut, "give the --password")
}

func TestLoadSaysWhatStopsIt(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t, "--rate-limit=true")
	for args, advice := range map[string]string{
		"--tables 30":  "--rate-limit=false",
		"--prefix a/b": "another --prefix",
		"--as browser": "check that --target is its HTTP port",
		"--tls":        "cannot reach a server at " + server.GRPC,
	} {
		status, out, errOut := runLoad(t, args+" --target "+server.GRPC)
		require.Equal(t, 1, status, args)
		require.Empty(t, out)
		require.Contains(t, errOut, advice)
	}
}

func TestLoadRefusesBadFlags(t *testing.T) {
	t.Parallel()
	target := " --target " + apptest.Start(t).GRPC
	for _, args := range []string{
		"--tables=0" + target, "--pace=-1s" + target, "--pace=2m" + target, "--duration=0s" + target,
		"--tls-ca=missing.pem" + target, "--target=127.0.0.1",
	} {
		status, _, errOut := runLoad(t, args)
		flag, _, _ := strings.Cut(args, "=")
		require.Equal(t, usageStatus, status, args)
		require.Contains(t, errOut, flag)
	}
}
