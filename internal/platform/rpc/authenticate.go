package rpc

import (
	"context"
	"strings"

	"google.golang.org/grpc/metadata"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/refusal"
)

const authorizationHeader = "authorization"

var (
	errNoToken  = refusal.BadToken.New(`Log in, and send the access token as "authorization: Bearer TOKEN".`)
	errAPIToken = refusal.NotForAPITokens.New("An API token cannot do this; log in with the password, and use that session's token.")
)

// Authenticate is the step that checks the access token and puts its caller in the context.
func Authenticate(trust *auth.Trust) Step {
	return func(m Method) Handler {
		rule := m.tokenRule()
		if rule == noToken {
			return m.Serve
		}
		return func(ctx context.Context, x Exchange) error {
			caller, err := identify(trust, rule, bearerToken(ctx))
			if err != nil {
				return err
			}
			return m.Serve(auth.WithCaller(ctx, caller), x)
		}
	}
}

// identify returns who a token speaks for under a rule, which may be nobody.
func identify(trust *auth.Trust, rule tokenRule, token string) (auth.Caller, error) {
	var nobody auth.Caller
	switch {
	case rule == optionalToken && token == "", rule == guestTokenOnly && !auth.ClaimsGuest(token):
		return nobody, nil
	case token == "":
		return nobody, errNoToken
	}
	caller, err := trust.Verify(token)
	switch {
	case rule == guestTokenOnly && refusal.BadToken.Matches(err):
		return nobody, nil
	case rule == accessTokenOnly && caller.ByAPIToken:
		return nobody, errAPIToken
	}
	return caller, err
}

// TradeAPITokens is the gateway's step that replaces an API token with the access token that trade gives for it.
// It goes before Authenticate, so that every role sees only access tokens.
func TradeAPITokens(trade func(ctx context.Context, apiToken string) (string, error)) Step {
	return func(m Method) Handler {
		if rule := m.tokenRule(); rule == noToken || rule == guestTokenOnly {
			return m.Serve
		}
		return func(ctx context.Context, x Exchange) error {
			token := bearerToken(ctx)
			if !strings.HasPrefix(token, auth.APITokenPrefix) {
				return m.Serve(ctx, x)
			}
			accessToken, err := trade(ctx, token)
			if err != nil {
				return err
			}
			headers, _ := metadata.FromIncomingContext(ctx) // a copy
			headers.Set(authorizationHeader, "Bearer "+accessToken)
			return m.Serve(metadata.NewIncomingContext(ctx, headers), x)
		}
	}
}

func bearerToken(ctx context.Context) string {
	if scheme, token, _ := strings.Cut(header(ctx, authorizationHeader), " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(token)
	}
	return ""
}

func header(ctx context.Context, name string) string {
	if values := metadata.ValueFromIncomingContext(ctx, name); len(values) > 0 {
		return values[0]
	}
	return ""
}
