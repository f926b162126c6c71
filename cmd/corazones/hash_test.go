package main

import (
	"encoding/base64"
	"io"
	"net"
	"net/rpc"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestHashPasswordsAnswersAReleasedServerUntilItHangsUp(t *testing.T) {
	t.Parallel()
	parent, child := net.Pipe()
	status := make(chan int, 1)
	go func() {
		defer child.Close()
		status <- run(t.Context(), []string{"hash-passwords"}, &console{in: child, out: child, err: io.Discard})
	}()

	// As the release declares it: gob matches fields by name.
	type Job struct {
		Password, Salt          []byte
		Passes, MemoryKiB, Size uint32
		Lanes                   uint8
	}
	job := Job{Password: []byte("shoot the moon"), Salt: []byte("sixteen-of-salt!"), Passes: 3, MemoryKiB: 64, Lanes: 2, Size: 32}
	client := rpc.NewClient(parent)
	for range 2 {
		var sum []byte
		require.NoError(t, client.Call("argon2id.Sum", job, &sum))
		// From the reference implementation: printf 'shoot the moon' | argon2 sixteen-of-salt! -id -k 64 -t 3 -p 2
		require.Equal(t, "/ebAWIF0mQ7YO/J50hNwhEY/Or5unmHztq+r/xWeP/w", base64.RawStdEncoding.EncodeToString(sum))
	}
	require.NoError(t, client.Close())
	require.Zero(t, <-status)
}
