package rpc

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/corazones-online/corazones/internal/platform/refusal"
)

const (
	credentialHeader = "corazones-cluster"
	// A credential is made anew each period and accepted for one period either side. That allows for
	// skewed clocks, and soon makes an overheard one worthless.
	credentialPeriod = 5 * time.Minute
)

var errBadCredential = refusal.BadClusterCredential.New("The cluster port needs a credential; give every role the same --cluster-secret.")

// Credential proves that a call comes from a holder of the cluster secret, without sending the secret.
// It speaks for all the secrets that it was given and accepts any of them, which lets one be rotated.
type Credential struct {
	secrets []string
	current atomic.Pointer[proofs]
}

type proofs struct {
	period   int64
	sent     map[string]string
	accepted [][]byte
}

// NewCredential returns the credential of those secrets that are not empty.
func NewCredential(secrets ...string) *Credential {
	return &Credential{secrets: slices.DeleteFunc(slices.Clone(secrets), func(s string) bool { return s == "" })}
}

func (c *Credential) proofs() *proofs {
	period := time.Now().UnixNano() / int64(credentialPeriod)
	if p := c.current.Load(); p != nil && p.period == period {
		return p
	}
	p := &proofs{period: period}
	var sent []string
	for _, secret := range c.secrets {
		sent = append(sent, prove(secret, period))
		for _, near := range []int64{period, period - 1, period + 1} {
			p.accepted = append(p.accepted, []byte(prove(secret, near)))
		}
	}
	p.sent = map[string]string{credentialHeader: strings.Join(sent, ",")}
	c.current.Store(p)
	return p
}

func prove(secret string, period int64) string {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write(fmt.Appendf(nil, "corazones cluster v1 %d", period))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

// Require is the step that refuses calls without the credential.
func (c *Credential) Require(m Method) Handler {
	return func(ctx context.Context, x Exchange) error {
		accepted := c.proofs().accepted
		for offered := range strings.SplitSeq(header(ctx, credentialHeader), ",") {
			if slices.ContainsFunc(accepted, func(proof []byte) bool { return hmac.Equal(proof, []byte(offered)) }) {
				return m.Serve(ctx, x)
			}
		}
		return errBadCredential
	}
}

// GetRequestMetadata implements credentials.PerRPCCredentials.
func (c *Credential) GetRequestMetadata(context.Context, ...string) (map[string]string, error) {
	return c.proofs().sent, nil
}

// RequireTransportSecurity implements credentials.PerRPCCredentials.
func (*Credential) RequireTransportSecurity() bool { return false }
