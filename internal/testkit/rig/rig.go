//go:build linux

// Package rig runs real processes for a test: Corazones, Redis, PostgreSQL, and a proxy that misbehaves.
// They listen on loopback and die with the test.
//
//	r := rig.New(t)
//	roles := r.Deploy(2, "--redis="+r.Redis(rig.RedisOptions{}).URL, "--database="+r.Postgres().URL)
//	roles["table"][0].Kill()
//
// Methods fail the test when they cannot do their job, so call them from the test's goroutine.
package rig

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/storetest"
)

const (
	// patience is how long a process may take to start or to stop on a busy machine.
	patience = 2 * time.Minute
	// firstPort is below the range from which the kernel hands out free ports.
	firstPort = 21000
)

// Long asks for the full-length form of the tests that have one.
var Long = flag.Bool("long", false, "run the fault tests at full length, as make chaos does")

// Rig is one test's processes. It has a loopback address to itself, so no other test can take a port
// before a process binds it, or while that process is down.
type Rig struct {
	Host string

	t    testing.TB
	dir  string
	port int
}

// New returns an empty rig.
func New(t testing.TB) *Rig {
	t.Helper()
	// t.TempDir is closed to the postgres user, and its path can be too long for a Unix socket.
	dir, err := os.MkdirTemp("", "rig") //nolint:usetesting // see above
	require.NoError(t, err)
	require.NoError(t, os.Chmod(dir, 0o755))
	t.Cleanup(func() { require.NoError(t, os.RemoveAll(dir)) })

	for range 10 {
		r := &Rig{t: t, dir: dir, port: firstPort, Host: fmt.Sprintf("127.%d.%d.%d", 1+rand.N(254), rand.N(256), 1+rand.N(254))}
		var claim net.Listener
		if claim, err = net.Listen("tcp", r.Addr()); err == nil {
			t.Cleanup(func() { _ = claim.Close() })
			return r
		}
	}
	require.NoError(t, err, "no loopback address is free")
	return nil
}

// Port returns a port of Host that nothing has used.
func (r *Rig) Port() string {
	r.port++
	return strconv.Itoa(r.port)
}

// Addr returns Host with a new Port.
func (r *Rig) Addr() string { return net.JoinHostPort(r.Host, r.Port()) }

// Dir returns a new directory.
func (r *Rig) Dir() string {
	dir, err := os.MkdirTemp(r.dir, "")
	require.NoError(r.t, err)
	return dir
}

// File writes a new file and returns its path.
func (r *Rig) File(name, text string) string {
	path := filepath.Join(r.Dir(), name)
	require.NoError(r.t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// Program finds a program on the PATH or by one of the glob patterns. Without it the test is skipped,
// or fails in CI.
func (r *Rig) Program(name string, elsewhere ...string) string {
	r.t.Helper()
	path, _ := exec.LookPath(name)
	for _, pattern := range elsewhere {
		if found, _ := filepath.Glob(pattern); path == "" && len(found) > 0 {
			path = found[len(found)-1]
		}
	}
	storetest.Need(r.t, path != "", name)
	return path
}

// Await waits until check returns no error.
func (r *Rig) Await(what string, check func() error) {
	r.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(25 * time.Millisecond) {
		if err := check(); err == nil || time.Now().After(deadline) {
			require.NoError(r.t, err, "waiting for %s", what)
			return
		}
	}
}
