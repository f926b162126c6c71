//go:build !linux

package gateway

import "net"

// tuneSocket leaves it to the system's own limits on retries and buffers.
func tuneSocket(*net.TCPConn) {}
