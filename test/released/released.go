// Package released holds Corazones to its last release. Its testdata names the release's commit, lists its
// commands, routes and metrics, and keeps a copy of its example bots. Only make baseline changes them.
package released

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Updating is set by make baseline.
var Updating = flag.Bool("baseline", false, "record what this build offers as released")

// A Baseline is a file with a line for each thing that the release offered.
type Baseline string

// Lines returns what the release offered.
func (b Baseline) Lines(t testing.TB) []string {
	t.Helper()
	text, err := os.ReadFile(string(b))
	require.NoError(t, err)
	return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
}

// Lost names the released lines that are not offered any more. New lines are no loss.
func (b Baseline) Lost(t testing.TB, offered []string) error {
	t.Helper()
	lost := slices.DeleteFunc(b.Lines(t), func(line string) bool { return slices.Contains(offered, line) })
	if len(lost) > 0 {
		return fmt.Errorf("the last release had these lines of %s, and this build does not:\n%s", b, strings.Join(lost, "\n"))
	}
	return nil
}

// Keep fails the test if a released line is lost. Under make baseline it then records all that are offered.
func (b Baseline) Keep(t testing.TB, offered []string) {
	t.Helper()
	require.NoError(t, b.Lost(t, offered))
	if *Updating {
		lines := slices.Compact(slices.Sorted(slices.Values(offered)))
		require.NoError(t, os.WriteFile(string(b), []byte(strings.Join(lines, "\n")+"\n"), 0o644))
	}
}
