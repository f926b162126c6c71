//go:build unix

// Package tools tests the scripts in tools/.
package tools

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheOutputEndsWithTheSkipsAndTheStatusIsRight(t *testing.T) {
	t.Parallel()
	program, err := filepath.Abs("../../tools/test-summary")
	require.NoError(t, err)
	_, err = os.Stat(program) // go test caches a result by the files that the test itself looks at
	require.NoError(t, err)

	const passes = `func TestPasses(t *testing.T) { t.Log("chatter") };`
	const optional = `func TestReferenceHands(t *testing.T) { t.Skip("needs hands") };`
	const two = `func TestA(t *testing.T) { t.Parallel(); t.Log("first"); t.Skip("needs Redis") };
		func TestB(t *testing.T) { t.Run("real", func(t *testing.T) { t.Parallel(); t.Skip("needs Redis") }) };`
	for name, c := range map[string]struct {
		source, ci string
		status     int
		want       string
	}{
		"passes":              {passes, "", 0, `^ok  \texample\t\S+\n\n(Nothing was skipped|Not built)`},
		"skips":               {passes + two, "", 0, `(?s)^ok .*\nSkipped \(needs Redis\):\n  example: Test(A|B/real) and 1 more\n$`},
		"skips in CI":         {passes + two, "true", 1, `CI may skip only TestReferenceHands`},
		"skips the hands":     {passes + optional, "true", 0, `Skipped \(needs hands\):\n  example: TestReferenceHands\n$`},
		"fails":               {optional + `func TestFails(t *testing.T) { t.Error("wrong") }`, "", 1, `(?s)wrong\n--- FAIL: TestFails.*TestReferenceHands\n$`},
		"dies in a goroutine": {`func TestDies(t *testing.T) { go panic("boom"); select {} }`, "", 1, `panic: boom`},
		"does not compile":    {`func TestBroken(t *testing.T) { missing() }`, "", 1, `undefined: missing`},
	} {
		t.Run(name, func(t *testing.T) {
			cmd := exec.Command(program, "-vet=off", ".")
			cmd.Dir, cmd.Env = t.TempDir(), append(os.Environ(), "GOWORK=off", "CI="+c.ci)
			require.NoError(t, os.WriteFile(filepath.Join(cmd.Dir, "go.mod"), []byte("module example\n"), 0o600))
			require.NoError(t, os.WriteFile(filepath.Join(cmd.Dir, "a_test.go"), []byte(`package example; import "testing"; `+c.source), 0o600))
			output, err := cmd.CombinedOutput()
			if _, exited := errors.AsType[*exec.ExitError](err); !exited {
				require.NoError(t, err)
			}
			require.Equal(t, c.status, cmd.ProcessState.ExitCode(), "%s", output)
			require.Regexp(t, c.want, string(output))
			require.False(t, strings.Contains(string(output), "chatter") || strings.Contains(string(output), "=== RUN"), "%s", output)
		})
	}
}
