//go:build linux

package rig

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/tlstest"
)

// Pebble is an ACME certificate authority that really checks its challenges. In its own DNS, every name leads to
// the rig's Host.
type Pebble struct {
	*Process
	// HTTP and TLS are where it looks for the answers to challenges, in place of ports 80 and 443.
	HTTP, TLS string
	// Flags make a server order from it.
	Flags []string

	roots *x509.CertPool
}

// Pebble starts one, whose certificates last for the given time, or for 90 days if that is zero.
func (r *Rig) Pebble(life time.Duration) *Pebble {
	r.t.Helper()
	dns, dnsAdmin, directory, admin, httpPort, tlsPort := r.Addr(), r.Addr(), r.Addr(), r.Addr(), r.Port(), r.Port()
	names := r.Process("dns", r.Program("pebble-challtestsrv"), "-dns01="+dns, "-management="+dnsAdmin,
		"-defaultIPv4="+r.Host, "-defaultIPv6=", "-http01=", "-https01=", "-tlsalpn01=")
	names.Ready = func() error { return listens(dns) }
	names.Start()

	authority := tlstest.NewAuthority(r.t)
	files := authority.Issue(r.t, r.Host)
	config := r.File("pebble.json", fmt.Sprintf(`{"pebble": {"listenAddress": %q, "managementListenAddress": %q, "certificate": %q,
		"privateKey": %q, "httpPort": %s, "tlsPort": %s, "certificateValidityPeriod": %.0f}}`,
		directory, admin, files.Cert, files.Key, httpPort, tlsPort, cmp.Or(life, 90*24*time.Hour).Seconds()))
	p := &Pebble{
		Process: r.Process("pebble", r.Program("pebble"), "-config="+config, "-dnsserver="+dns),
		HTTP:    net.JoinHostPort(r.Host, httpPort), TLS: net.JoinHostPort(r.Host, tlsPort),
		Flags: []string{"--acme-directory=https://" + directory + "/dir", "--acme-ca=" + authority.File},
		roots: x509.NewCertPool(),
	}
	// By default it dawdles and refuses good requests, at random.
	p.Env = []string{"PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0", "PEBBLE_AUTHZREUSE=0"}
	p.Ready = func() error { return cmp.Or(listens(directory), listens(admin)) }
	p.Start()

	client := http.Client{Transport: &http.Transport{TLSClientConfig: authority.Client(), DisableKeepAlives: true}}
	response, err := client.Get("https://" + admin + "/roots/0")
	require.NoError(r.t, err)
	defer response.Body.Close()
	root, err := io.ReadAll(response.Body)
	require.NoError(r.t, err)
	require.True(r.t, p.roots.AppendCertsFromPEM(root))
	return p
}

// Client returns the settings of a client that trusts only Pebble, and expects a name.
func (p *Pebble) Client(name string) *tls.Config {
	return &tls.Config{RootCAs: p.roots, ServerName: name}
}

// Orders counts the orders that it has been sent.
func (p *Pebble) Orders() int { return strings.Count(p.Log(), "Added order") }

func listens(addr string) error {
	conn, err := net.Dial("tcp", addr)
	if err != nil {
		return err
	}
	return conn.Close()
}
