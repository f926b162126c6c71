package app

import (
	"context"
	"errors"
	"net"
	"path/filepath"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/corazones-online/corazones/internal/platform/datadir"
	"github.com/corazones-online/corazones/internal/platform/domain"
)

// hasDomain reports whether this process gets its own certificate. Roles without a public port ignore --domain.
func (c *Config) hasDomain() bool { return c.ACME.Domain != "" && c.Runs(GatewayRole) }

func (c *Config) checkDomain() error {
	switch {
	case !c.hasDomain():
		return nil
	case c.TLSCert != "" || c.TLSKey != "":
		return errors.New("give --domain, which gets its own certificate, or --tls-cert and --tls-key, not both")
	case !c.allInOne():
		return errors.New("--domain is for one process with every role, which has a data directory for the certificate; give a gateway --tls-cert, or a proxy")
	}
	return c.ACME.Check()
}

func (a *App) openDomain(ctx context.Context) error {
	c := &a.config
	promauto.With(a.registry).NewGaugeFunc(prometheus.GaugeOpts{
		Name: "corazones_certificate_life_used_ratio", Help: "How much of the certificate's life has passed: 1 if it is missing or expired, and 0 without --domain.",
	}, func() float64 {
		if a.certificate == nil {
			return 0
		}
		return a.certificate.LifeUsed()
	})
	if !c.hasDomain() {
		return nil
	}
	roots, err := Certificates("acme-ca", c.ACME.ACMECA)
	if err != nil {
		return err
	}
	dir := filepath.Join(c.Cluster.DataDir, datadir.Certificates)
	if a.certificate, err = domain.Open(ctx, c.ACME, dir, roots, a.ports.http.Addr().(*net.TCPAddr), a.env.Log); err == nil {
		a.atClose(a.certificate.Close)
	}
	return err
}
