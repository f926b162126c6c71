package app

import (
	"errors"
	"fmt"
	"net"
	"os"
)

// ports are a process's sockets. Those that its roles do not need are nil.
type ports struct {
	grpc, http, redirect, cluster, admin net.Listener
}

// bind comes before all else, so that a busy port is reported before any store is touched.
func (a *App) bind() error {
	c := &a.config
	for _, port := range []struct {
		flag, addr string
		wanted     bool
		listener   *net.Listener
	}{
		{"grpc-listen", c.Gateway.GRPCListen, c.Runs(GatewayRole), &a.ports.grpc},
		{"http-listen", c.Gateway.HTTPListen, c.Runs(GatewayRole), &a.ports.http},
		{"redirect-listen", c.ACME.RedirectListen, c.hasDomain() && c.ACME.RedirectListen != "", &a.ports.redirect},
		{"cluster-listen", c.ClusterListen, c.ClusterListen != "", &a.ports.cluster},
		{"admin-listen", c.AdminListen, true, &a.ports.admin},
	} {
		if !port.wanted {
			continue
		}
		if _, _, err := net.SplitHostPort(port.addr); err != nil {
			return fmt.Errorf("--%s: %q is not an address such as :8080 or 127.0.0.1:8080", port.flag, port.addr)
		}
		listener, err := net.Listen("tcp", port.addr)
		if errors.Is(err, os.ErrPermission) {
			return fmt.Errorf("--%s: %w; a port below 1024 needs CAP_NET_BIND_SERVICE, which the systemd unit in docs/hosting.md gives", port.flag, err)
		} else if err != nil {
			return fmt.Errorf("--%s: %w; free it, or choose another address", port.flag, err)
		}
		*port.listener = listener
		a.atClose(func() error { _ = listener.Close(); return nil }) // its server has closed it, if Run got that far
	}
	return nil
}

// bindSocket opens the way in for corazones admin. Whoever can reach the socket needs no secret.
func (a *App) bindSocket() (net.Listener, error) {
	path := a.config.Cluster.socket()
	_ = os.Remove(path) // a killed process left it; we hold the directory's lock now
	listener, err := net.Listen("unix", path)
	if err != nil {
		return nil, err
	}
	if err := os.Chmod(path, 0o600); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return listener, nil
}

// Addrs are the addresses that a process has bound. One that it has not is empty.
type Addrs struct {
	GRPC, HTTP, Redirect, Cluster, Admin string
}

// Addrs returns the bound addresses, which differ from the configured ones where those had port 0.
func (a *App) Addrs() Addrs {
	addr := func(l net.Listener) string {
		if l == nil {
			return ""
		}
		return l.Addr().String()
	}
	return Addrs{addr(a.ports.grpc), addr(a.ports.http), addr(a.ports.redirect), addr(a.ports.cluster), addr(a.ports.admin)}
}
