//go:build linux

package processes

import (
	"errors"
	"testing"

	"github.com/prometheus/procfs"
	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/rig"
)

func TestPasswordsAreHashedByAChildThatYieldsAndDiesWithTheServer(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	server := r.Server("corazones", "--weak-password-hashes=false")
	server.Start()
	require.Empty(t, server.Children())
	apptest.Register(t, server.GRPC, "ana")

	children := server.Children()
	require.Len(t, children, 1, server.Log())
	threads, err := procfs.AllThreads(children[0].PID)
	require.NoError(t, err)
	for _, thread := range threads {
		stat, err := thread.Stat()
		require.NoError(t, err)
		require.GreaterOrEqual(t, stat.Nice, 10)
	}

	server.Kill()
	r.Await("the child to end", func() error {
		if stat, err := children[0].Stat(); err == nil && stat.State != "Z" {
			return errors.New("it is still running")
		}
		return nil
	})
}
