package gateway

import (
	"context"
	"strings"
	"time"
	"unicode/utf8"

	lru "github.com/hashicorp/golang-lru/v2"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/rpc"
)

const (
	tradedTokens = 1 << 14
	// maxAPIToken is longer than any that account makes.
	maxAPIToken = 64
	tradeTime   = 10 * time.Second
)

// apiTokens trades API tokens for access tokens, and keeps each until it expires or its session ends.
type apiTokens struct {
	account clusterv1.AccountServiceClient
	trust   *auth.Trust
	limits  *limits
	traded  *lru.Cache[string, *clusterv1.TradeApiTokenResponse]
}

func newAPITokens(account clusterv1.AccountServiceClient, trust *auth.Trust, l *limits) *apiTokens {
	traded, _ := lru.New[string, *clusterv1.TradeApiTokenResponse](tradedTokens) // fails only for a size below one
	return &apiTokens{account, trust, l, traded}
}

func (a *apiTokens) trade(ctx context.Context, token string) (string, error) {
	if len(token) > maxAPIToken || !utf8.ValidString(token) {
		return "", auth.ErrBadAPIToken
	}
	if kept, ok := a.traded.Get(token); ok {
		if _, err := a.trust.Verify(kept.GetAccessToken()); err == nil && time.Now().Before(kept.GetExpireTime().AsTime()) {
			return kept.GetAccessToken(), nil
		}
		a.traded.Remove(token)
	}
	response, err := a.ask(ctx, token)
	if err != nil {
		return "", err
	}
	a.traded.Add(strings.Clone(token), response) // not the rest of a padded header
	return response.GetAccessToken(), nil
}

// ask counts as a call without a token, since that is all that is known of its sender so far.
func (a *apiTokens) ask(ctx context.Context, token string) (*clusterv1.TradeApiTokenResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, tradeTime)
	defer cancel()
	network := rpc.Network(rpc.ClientAddr(ctx, a.limits.proxies))
	slot, err := takeForCall(a.limits.anonymous.running, network, callMemory+rpc.HeaderMemory(ctx), cancel)
	if err != nil {
		return nil, err
	}
	defer slot.Release()
	return a.account.TradeApiToken(ctx, &clusterv1.TradeApiTokenRequest{ApiToken: token})
}
