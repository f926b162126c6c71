//go:build !linux

package gateway

import (
	"net"
	"net/http"
)

// dropIfVanished leaves it to the system's own limit on retries.
func dropIfVanished(net.Conn, http.ConnState) {}
