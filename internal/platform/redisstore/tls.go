package redisstore

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
)

// dialTLS returns a dialer for a rediss:// URL's settings.
//
// A node's certificate may be for the address that was dialled, or for the URL's host, which is all that
// a provider's certificate names when its nodes announce addresses. The client's own dialer takes only
// the second, and so no node with a certificate of its own.
func dialTLS(fromURL *tls.Config, roots *x509.CertPool) dialFunc {
	dial := func(ctx context.Context, network, addr, name string) (net.Conn, error) {
		config := fromURL.Clone()
		config.RootCAs, config.ServerName = roots, name
		return (&tls.Dialer{NetDialer: &net.Dialer{Timeout: dialTimeout}, Config: config}).DialContext(ctx, network, addr)
	}
	return func(ctx context.Context, network, addr string) (net.Conn, error) {
		conn, err := dial(ctx, network, addr, fromURL.ServerName)
		if _, otherName := errors.AsType[x509.HostnameError](err); otherName {
			return dial(ctx, network, addr, "") // no name means the host of addr
		}
		return conn, err
	}
}
