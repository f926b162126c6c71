package domain

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"time"

	"github.com/caddyserver/certmagic"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
)

// checkInterval is how often certmagic looks whether a renewal is due, which takes no request.
var checkInterval = time.Minute

// overdue is the share of a certificate's life by which it should have been renewed: that starts at about two
// thirds. The alert CorazonesCertificateExpiring has the same number.
const overdue = 0.8

// Certificate is the domain's certificate, from before the first order on. Only Run and the renewals order
// one; no handshake does, whatever name it asks for.
type Certificate struct {
	name   string
	https  *net.TCPAddr
	log    *slog.Logger
	cache  *certmagic.Cache
	magic  *certmagic.Config
	issuer *certmagic.ACMEIssuer
}

// Open reads the certificate that dir has, if any. The caller has bound https, and serves TLS there. roots
// may be nil.
func Open(ctx context.Context, o Options, dir string, roots *x509.CertPool, https *net.TCPAddr, log *slog.Logger) (*Certificate, error) {
	c := &Certificate{name: string(o.Domain), https: https, log: log.With("domain", o.Domain)}
	// Strangers can make certmagic log errors, so its own lines are for debugging, and ours come from its events.
	detail := zap.New(zapcore.NewCore(zapcore.NewConsoleEncoder(zapcore.EncoderConfig{MessageKey: "message"}),
		zapcore.AddSync(slog.NewLogLogger(c.log.Handler(), slog.LevelDebug).Writer()), zap.InfoLevel))
	c.cache = certmagic.NewCache(certmagic.CacheOptions{
		GetConfigForCert:   func(certmagic.Certificate) (*certmagic.Config, error) { return c.magic, nil },
		RenewCheckInterval: checkInterval,
		Logger:             detail,
	})
	c.magic = certmagic.New(c.cache, certmagic.Config{
		Storage: &certmagic.FileStorage{Path: dir},
		// Whoever comes by another name, or by address, is then told by their client which name is right.
		DefaultServerName: c.name, FallbackServerName: c.name,
		OCSP:    certmagic.OCSPConfig{DisableStapling: true}, // or a start would wait for the authority
		OnEvent: c.report,
		Logger:  detail,
	})
	c.issuer = certmagic.NewACMEIssuer(c.magic, certmagic.ACMEIssuer{
		CA: o.ACMEDirectory, Email: string(o.ACMEEmail), TrustedRoots: roots, Agreed: true, Logger: detail,
		// For a challenge certmagic opens a port of its own, outside the gateway's limits, unless it finds it taken.
		ListenHost: https.IP.String(), AltTLSALPNPort: https.Port, AltHTTPPort: https.Port,
		DisableHTTPChallenge: o.RedirectListen == "",
	})
	c.magic.Issuers = []certmagic.Issuer{c.issuer}
	if _, err := c.magic.CacheManagedCertificate(ctx, c.name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		c.cache.Stop()
		return nil, fmt.Errorf("--domain: cannot read the certificate in %s: %w; remove that directory to get a new one", dir, err)
	}
	return c, nil
}

// Close stops the renewals.
func (c *Certificate) Close() error {
	c.cache.Stop()
	return nil
}

// TLS serves the certificate, and answers the authority's TLS-ALPN challenge.
func (c *Certificate) TLS() *tls.Config {
	return &tls.Config{GetCertificate: c.magic.GetCertificate, NextProtos: []string{"acme-tls/1"}}
}

// Run gets a certificate if there is none, and complains each hour while it is overdue, until ctx ends.
func (c *Certificate) Run(ctx context.Context) {
	if leaf := c.leaf(); leaf != nil {
		c.log.Info("using the stored certificate", "expires", leaf.NotAfter)
	}
	for hour := time.Tick(time.Hour); ; {
		if err := c.keep(ctx); err != nil && ctx.Err() == nil {
			c.log.Error("there is no certificate; trying again in an hour", "error", err)
		}
		if leaf := c.leaf(); leaf != nil && c.LifeUsed() > overdue {
			c.log.Warn("the certificate is near or past its expiry, and not yet renewed; --log-level=debug shows each try", "expires", leaf.NotAfter)
		}
		select {
		case <-ctx.Done():
			return
		case <-hour:
		}
	}
}

func (c *Certificate) keep(ctx context.Context) error {
	if c.leaf() != nil {
		return c.cache.RenewManagedCertificates(ctx) // so that one which expired while we were down need not wait
	}
	c.log.Info("ordering a certificate; nobody can connect until it comes", "authority", c.issuer.CA)
	if err := c.magic.ObtainCertAsync(ctx, c.name); err != nil { // it returns once it has one, or has tried for weeks
		return err
	}
	_, err := c.magic.CacheManagedCertificate(ctx, c.name)
	return err
}

func (c *Certificate) report(ctx context.Context, event string, data map[string]any) error {
	switch {
	case event == "cert_obtained":
		c.log.Info("got a certificate", "renewal", data["renewal"])
	case event == "cert_failed" && ctx.Err() == nil:
		c.log.Error("cannot get a certificate, and will try again; check that the name leads to this machine, "+
			"that ports 80 and 443 are open to all, and that the authority can be reached", "renewal", data["renewal"], "error", data["error"])
	}
	return nil
}

// LifeUsed is the share of the certificate's life that has passed, and 1 if it is missing or has expired.
func (c *Certificate) LifeUsed() float64 {
	leaf := c.leaf()
	if leaf == nil {
		return 1
	}
	return min(1, max(0, time.Since(leaf.NotBefore).Seconds()/leaf.NotAfter.Sub(leaf.NotBefore).Seconds()))
}

func (c *Certificate) leaf() *x509.Certificate {
	if held := c.cache.AllMatchingCertificates(c.name); len(held) > 0 {
		return held[0].Leaf
	}
	return nil
}
