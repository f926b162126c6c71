package argon

import (
	"bytes"
	"log/slog"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/crypto/argon2"
)

// TestMain lets the test binary stand in for the child.
func TestMain(m *testing.M) {
	switch os.Args[len(os.Args)-1] {
	case "serve":
		if Serve(os.Stdin, os.Stdout) != nil {
			os.Exit(1)
		}
	case "quit":
	case "hang":
		_, _ = os.Stdin.WriteTo(&bytes.Buffer{})
	default:
		m.Run()
	}
}

func worker(t *testing.T, command ...string) (*Worker, *bytes.Buffer) {
	t.Helper()
	log := &bytes.Buffer{}
	w := &Worker{Command: command, Log: slog.New(slog.NewTextHandler(log, nil))}
	t.Cleanup(w.Close)
	return w, log
}

func checkSum(t *testing.T, w *Worker, password string) {
	t.Helper()
	job := Job{Password: []byte(password), Salt: []byte("sixteen-of-salt!"), Passes: 3, MemoryKiB: smallJob, Size: 24, Lanes: 2}
	assert.Equal(t, argon2.IDKey(job.Password, job.Salt, 3, smallJob, 2, 24), w.Sum(job))
}

func TestOneChildHashesForEveryCaller(t *testing.T) {
	t.Parallel()
	w, log := worker(t, os.Args[0], "serve")
	checkSum(t, w, "")
	first := w.child
	require.NotNil(t, first)
	var callers sync.WaitGroup
	for _, password := range []string{"corazón", "with\x00a nul", "two\nlines", "\xff"} {
		callers.Go(func() { checkSum(t, w, password) })
	}
	callers.Wait()
	require.Same(t, first, w.child)
	require.Empty(t, log.String())
	w.Close()
	require.NotNil(t, first.cmd.ProcessState)
}

func TestALostChildIsReplacedAfterARest(t *testing.T) {
	t.Parallel()
	w, log := worker(t, os.Args[0], "serve")
	checkSum(t, w, "before")
	require.NoError(t, w.child.cmd.Process.Kill())
	for range 2 {
		checkSum(t, w, "meanwhile")
		require.Nil(t, w.child)
	}
	w.failed = w.failed.Add(-rest)
	checkSum(t, w, "after")
	require.NotNil(t, w.child)
	require.NotContains(t, log.String(), "meanwhile")
}

func TestHashesGoOnWithoutAChild(t *testing.T) {
	t.Parallel()
	for name, command := range map[string][]string{"missing": {"./missing"}, "quits": {os.Args[0], "quit"}, "hangs": {os.Args[0], "hang"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w, log := worker(t, command...)
			checkSum(t, w, "shoot the moon")
			require.Nil(t, w.child)
			require.Equal(t, 1, strings.Count(log.String(), "level=WARN"))
		})
	}
}
