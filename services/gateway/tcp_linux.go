package gateway

import (
	"net"

	"golang.org/x/sys/unix"
)

// maxUnsent is how much the kernel takes for a peer that is not reading. Left to itself it takes 4 MiB.
const maxUnsent = 32 * kib

// tuneSocket has the kernel end a connection once its peer has acknowledged nothing for deadPeerTime.
// A stream's heartbeats keep TCP's keepalive from running, and its retries go on for a quarter of an hour.
func tuneSocket(socket *net.TCPConn) {
	if raw, err := socket.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) {
			_ = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_USER_TIMEOUT, int(deadPeerTime.Milliseconds()))
			_ = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_NOTSENT_LOWAT, maxUnsent)
		})
	}
}
