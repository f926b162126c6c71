package gateway

import (
	"crypto/tls"
	"net"
	"net/http"
	"syscall"

	"golang.org/x/sys/unix"
)

// dropIfVanished has the kernel end a new connection once its peer has acknowledged nothing for vanishTime.
// A stream's heartbeats keep TCP's keepalive from running, and its retries go on for a quarter of an hour.
func dropIfVanished(conn net.Conn, state http.ConnState) {
	if secure, ok := conn.(*tls.Conn); ok {
		conn = secure.NetConn()
	}
	socket, ok := conn.(syscall.Conn)
	if !ok || state != http.StateNew {
		return
	}
	if raw, err := socket.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) {
			_ = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_USER_TIMEOUT, int(vanishTime.Milliseconds()))
		})
	}
}
