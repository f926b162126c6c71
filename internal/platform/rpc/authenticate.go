package rpc

import (
	"context"
	"strings"

	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/metadata"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/refusal"
)

const authorizationHeader = "authorization"

var errNoToken = refusal.BadToken.New(`Log in, and send the access token as "authorization: Bearer TOKEN".`)

// needsNoToken reports whether anybody may call a public method.
func needsNoToken(m Method) bool {
	if m.Service == "corazones.account.v1.AccountService" {
		return m.Name == "Register" || m.Name == "Login" || m.Name == "Refresh"
	}
	return m.Service == grpc_health_v1.Health_ServiceDesc.ServiceName
}

// Authenticate is the step that checks the access token and puts its caller in the context.
func Authenticate(trust *auth.Trust) Step {
	return func(m Method) Handler {
		if needsNoToken(m) {
			return m.Serve
		}
		return func(ctx context.Context, x Exchange) error {
			scheme, token, _ := strings.Cut(header(ctx, authorizationHeader), " ")
			if !strings.EqualFold(scheme, "Bearer") {
				return errNoToken
			}
			caller, err := trust.Verify(strings.TrimSpace(token))
			if err != nil {
				return err
			}
			return m.Serve(auth.WithCaller(ctx, caller), x)
		}
	}
}

func header(ctx context.Context, name string) string {
	if values := metadata.ValueFromIncomingContext(ctx, name); len(values) > 0 {
		return values[0]
	}
	return ""
}
