package app

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"os"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

// publicTLS is for both public ports, or nil if they speak plain text.
func (a *App) publicTLS() (*tls.Config, error) {
	if a.certificate != nil {
		return a.certificate.TLS(), nil
	}
	return serverTLS("tls", a.config.TLSCert, a.config.TLSKey)
}

// serverTLS serves the certificate in the files of --FLAG-cert and --FLAG-key, or is nil without them.
// It reads them again every few seconds that it is used, so a renewal needs no restart.
func serverTLS(flag, certFile, keyFile string) (*tls.Config, error) {
	if certFile == "" && keyFile == "" {
		return nil, nil
	}
	if certFile == "" || keyFile == "" {
		return nil, fmt.Errorf("--%s-cert and --%[1]s-key go together", flag)
	}
	var current atomic.Pointer[tls.Certificate]
	load := func() error {
		certificate, err := tls.LoadX509KeyPair(certFile, keyFile)
		if err == nil {
			current.Store(&certificate)
		}
		return err
	}
	if err := load(); err != nil {
		return nil, fmt.Errorf("--%s-cert: %w", flag, err)
	}
	sometimes := &rate.Sometimes{Interval: 5 * time.Second}
	return &tls.Config{GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
		sometimes.Do(func() { _ = load() }) // half a renewal leaves the old pair in use
		return current.Load(), nil
	}}, nil
}

// Certificates reads those in a flag's file, or is nil without one.
func Certificates(flag, file string) (*x509.CertPool, error) {
	if file == "" {
		return nil, nil
	}
	pem, err := os.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("--%s: %w", flag, err)
	}
	roots := x509.NewCertPool()
	if !roots.AppendCertsFromPEM(pem) {
		return nil, fmt.Errorf("--%s: %s has no PEM certificate in it", flag, file)
	}
	return roots, nil
}
