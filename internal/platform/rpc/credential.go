package rpc

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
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
type Credential struct{ secrets []string }

// NewCredential returns the credential of those secrets that are not empty.
func NewCredential(secrets ...string) *Credential {
	return &Credential{secrets: slices.DeleteFunc(slices.Clone(secrets), func(s string) bool { return s == "" })}
}

func currentPeriod() int64 { return time.Now().UnixNano() / int64(credentialPeriod) }

func prove(secret string, period int64) string {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write(fmt.Appendf(nil, "corazones cluster v1 %d", period))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

// Require is the step that refuses calls without the credential.
func (c *Credential) Require(m Method) Handler {
	return func(ctx context.Context, x Exchange) error {
		offered, now := strings.Split(header(ctx, credentialHeader), ","), currentPeriod()
		for _, secret := range c.secrets {
			for _, period := range []int64{now, now - 1, now + 1} {
				proof := []byte(prove(secret, period))
				if slices.ContainsFunc(offered, func(o string) bool { return hmac.Equal(proof, []byte(o)) }) {
					return m.Serve(ctx, x)
				}
			}
		}
		return errBadCredential
	}
}

// GetRequestMetadata implements credentials.PerRPCCredentials.
func (c *Credential) GetRequestMetadata(context.Context, ...string) (map[string]string, error) {
	var proofs []string
	for _, secret := range c.secrets {
		proofs = append(proofs, prove(secret, currentPeriod()))
	}
	return map[string]string{credentialHeader: strings.Join(proofs, ",")}, nil
}

// RequireTransportSecurity implements credentials.PerRPCCredentials.
func (*Credential) RequireTransportSecurity() bool { return false }
