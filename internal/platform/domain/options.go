// Package domain gets and renews the certificate of --domain from an ACME certificate authority, and sends
// plain HTTP on to HTTPS.
package domain

import (
	"fmt"
	"net/mail"
	"net/netip"
	"net/url"
	"strings"

	"golang.org/x/net/idna"
)

// Options are the settings of a server that gets its own certificate.
type Options struct {
	Domain         Name   `placeholder:"NAME" help:"Serve HTTPS and gRPC over TLS as this name, with a certificate that is got and renewed by ACME. It accepts the authority's terms, and makes --http-listen :443 unless that is set."`
	RedirectListen string `default:":80" placeholder:"ADDR" help:"With --domain, where plain HTTP is sent on to HTTPS. Empty means nowhere."`
	ACMEDirectory  string `name:"acme-directory" default:"https://acme-v02.api.letsencrypt.org/directory" placeholder:"URL" help:"The certificate authority. The default is Let's Encrypt."`
	ACMEEmail      Email  `name:"acme-email" placeholder:"ADDRESS" help:"Where the authority may write to you."`
	ACMECA         string `name:"acme-ca" placeholder:"FILE" help:"PEM certificates that vouch for a private authority's directory."`
}

// Check says what is wrong with the options of a server that has a domain.
func (o *Options) Check() error {
	if u, err := url.Parse(o.ACMEDirectory); err != nil || u.Scheme != "https" || u.Host == "" {
		return fmt.Errorf("--acme-directory: %q is not a URL such as https://ca.example.org/acme/directory", o.ACMEDirectory)
	}
	return nil
}

// Name is a host's name as a certificate has it: in small ASCII letters, with no last dot.
type Name string

var hostNames = idna.New(idna.MapForLookup(), idna.BidiRule(), idna.VerifyDNSLength(true))

// UnmarshalText reads a name as people copy it from an address bar or a zone file.
func (n *Name) UnmarshalText(text []byte) error {
	typed := strings.TrimSpace(string(text))
	host := typed
	if scheme, rest, found := strings.Cut(typed, "://"); found && (strings.EqualFold(scheme, "https") || strings.EqualFold(scheme, "http")) {
		host = rest
	}
	host = strings.TrimSuffix(strings.TrimSuffix(host, "/"), ".")
	name, err := hostNames.ToASCII(host)
	_, notAddress := netip.ParseAddr(strings.Trim(host, "[]"))
	switch {
	case typed == "":
		name = ""
	case notAddress == nil:
		return fmt.Errorf("%q is an IP address; give a name that leads to it, such as hearts.example.org", typed)
	case err != nil || !strings.Contains(name, "."):
		return fmt.Errorf("%q is not one whole name such as hearts.example.org, without a port or a path", typed)
	}
	*n = Name(name)
	return nil
}

// Email is a bare e-mail address.
type Email string

// UnmarshalText also reads an address with a name before it, or from a link.
func (e *Email) UnmarshalText(text []byte) error {
	typed := strings.TrimPrefix(strings.TrimSpace(string(text)), "mailto:")
	if typed == "" {
		*e = ""
		return nil
	}
	parsed, err := mail.ParseAddress(typed)
	if err != nil {
		return fmt.Errorf("%q is not an e-mail address such as you@example.org", text)
	}
	*e = Email(parsed.Address)
	return nil
}
