package gateway

import (
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

func TestTheKernelGivesUpOnAVanishedPeerAndKeepsLittleForIt(t *testing.T) {
	t.Parallel()
	_, accepted := newPort(t, capacityFor(1<<30, 1024)).dial()
	raw, err := accepted.SyscallConn()
	require.NoError(t, err)
	for option, want := range map[int]int{unix.TCP_USER_TIMEOUT: 20_000, unix.TCP_NOTSENT_LOWAT: 32 << 10} {
		var got int
		require.NoError(t, raw.Control(func(fd uintptr) { got, err = unix.GetsockoptInt(int(fd), unix.IPPROTO_TCP, option) }))
		require.NoError(t, err)
		require.Equal(t, want, got)
	}
}
