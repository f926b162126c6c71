package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const (
	savedGame       = "testdata/game.json"
	savedCommitment = "4b78063b9c224da311bd1d3fb969bba19e7e91ee07b506f9c4c438828915563f"
)

func TestVerify(t *testing.T) {
	t.Parallel()
	file, err := os.ReadFile(savedGame)
	require.NoError(t, err)
	with := func(old, replacement string) string {
		require.Contains(t, string(file), old)
		return strings.Replace(string(file), old, replacement, 1)
	}
	for name, c := range map[string]struct {
		args, in string
		status   int
		want     string
	}{
		"a file":             {savedGame, "", 0, "add --commitment"},
		"standard input":     {"-", string(file), 0, "José"},
		"notes in hex":       {savedGame + " --commitment " + savedCommitment + " --cut 0001", "", 0, "you noted.\nYour cut is south's."},
		"notes in base64":    {savedGame + " --commitment S3gGO5wiTaMRvR0/uWm7oZ5+ke4HtQb5xMQ4gokVVj8= --cut d2VzdA==", "", 0, "Your cut is west's."},
		"escapes in a name":  {"-", with(`"ana"`, `"a\u001b[2J\u202e\nb"`), 0, "a[2Jb\n"},
		"another commitment": {savedGame + " --commitment " + strings.Repeat("00", 32), "", 1, "its commitment is " + savedCommitment},
		"another cut":        {savedGame + " --cut 0002", "", 1, "your cut is not one of its four"},
		"another seed":       {"-", with(`"seed":"B`, `"seed":"C`), 1, "the seed does not match the commitment"},
		"another card":       {"-", with(`"card":{"rank":"RANK_TWO"`, `"card":{"rank":"RANK_TEN"`), 1, "hand 1: trick 1: "},
		"a newer rule":       {"-", with(`"rules":{`, `"rules":{"tenOfClubs":true,`), 2, "a newer corazones"},
		"a newer rule, off":  {"-", with(`"rules":{`, `"rules":{"tenOfClubs":false,`), 0, "The game holds"},
		"a newer ending":     {"-", with("END_REASON_FINISHED", "END_REASON_DRAWN"), 2, "a newer corazones"},
		"half a commitment":  {savedGame + " --commitment " + savedCommitment[:32], "", 2, "64 hex digits"},
		"an empty cut":       {savedGame + " --cut=", "", 2, "--cut must be"},
		"half a file":        {"-", string(file[:len(file)/2]), 2, "cut short"},
		"no such file":       {"testdata/missing.json", "", 2, "cannot read testdata/missing.json"},
		"a folder":           {"testdata", "", 2, "cannot read testdata"},
	} {
		t.Run(name, func(t *testing.T) { requireVerify(t, c.args, c.in, c.status, c.want) })
	}
}

func requireVerify(t *testing.T, args, in string, wantStatus int, want string) {
	t.Helper()
	var out, errOut strings.Builder
	status := run(t.Context(), strings.Fields("verify "+args), &console{in: strings.NewReader(in), out: &out, err: &errOut})
	require.Equal(t, wantStatus, status, errOut.String())
	if status == 0 {
		require.Contains(t, out.String(), want)
	} else {
		require.Contains(t, errOut.String(), want)
		require.Empty(t, out.String())
	}
}
