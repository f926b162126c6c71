package auth

import (
	"context"
	"crypto/ed25519"
	"errors"
	"log/slog"
	"maps"
	"sync"
	"time"

	"github.com/golang-jwt/jwt/v5"
	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/refusal"
)

const (
	verifiedTokens = 1 << 16
	redialPause    = 100 * time.Millisecond
)

var (
	errBadToken = refusal.BadToken.New("The access token is not valid; log in again.")
	errExpired  = refusal.TokenExpired.New("The access token has expired; call Refresh for a new one.")
	errNoKeys   = refusal.Unavailable.New("Tokens cannot be checked just now; try again in a moment.")

	// ErrSessionEnded refuses the tokens, and ends the streams, of a session that is over.
	ErrSessionEnded = refusal.BadToken.New("This session has ended; log in again.")
)

// Trust is a process's own copy of the signing keys and the ended sessions. With it tokens are checked
// without a call, also while account is down.
type Trust struct {
	parser *jwt.Parser
	// A signature costs more to check than the rest of a move, so each token's is checked once.
	verified *lru.Cache[string, grant]
	synced   chan struct{}

	mu        sync.RWMutex
	keys      map[string]ed25519.PublicKey
	ended     map[string]time.Time
	following bool
}

type grant struct {
	caller Caller
	keyID  string
	expiry time.Time
}

func (g grant) expired() bool { return time.Since(g.expiry) > Leeway }

// NewTrust returns a Trust that knows no keys until Follow gives it some.
func NewTrust() *Trust {
	verified, _ := lru.New[string, grant](verifiedTokens) // fails only for a size below one
	return &Trust{
		parser: jwt.NewParser(jwt.WithValidMethods([]string{jwt.SigningMethodEdDSA.Alg()}), jwt.WithIssuer(issuer),
			jwt.WithExpirationRequired(), jwt.WithIssuedAt(), jwt.WithLeeway(Leeway)),
		verified: verified,
		synced:   make(chan struct{}),
		ended:    map[string]time.Time{},
	}
}

// Verify returns who a token speaks for, or the refusal that it earns.
func (t *Trust) Verify(token string) (Caller, error) {
	g, known := t.verified.Get(token)
	if !known {
		var err error
		if g, err = t.parse(token); err != nil {
			return Caller{}, err
		}
		t.forgetExpired()
		t.verified.Add(token, g)
	}
	t.mu.RLock()
	defer t.mu.RUnlock()
	switch _, ended := t.ended[g.caller.SessionID]; {
	case ended:
		return Caller{}, ErrSessionEnded
	case t.keys[g.keyID] == nil, g.expired():
		return Caller{}, errExpired
	}
	return g.caller, nil
}

// forgetExpired keeps the cache to the tokens in use, so that it does not fill up over the hours.
func (t *Trust) forgetExpired() {
	for token, g, ok := t.verified.GetOldest(); ok && g.expired(); token, g, ok = t.verified.GetOldest() {
		t.verified.Remove(token)
	}
}

func (t *Trust) parse(token string) (grant, error) {
	var c claims
	var keyID string
	var following bool
	_, err := t.parser.ParseWithClaims(token, &c, func(token *jwt.Token) (any, error) {
		keyID, _ = token.Header["kid"].(string)
		t.mu.RLock()
		defer t.mu.RUnlock()
		following = t.following
		if key := t.keys[keyID]; key != nil {
			return key, nil
		}
		return nil, jwt.ErrInvalidKey
	})
	unknownKey := errors.Is(err, jwt.ErrInvalidKey)
	switch {
	case err == nil:
		return grant{Caller{c.Subject, c.Username, c.SessionID}, keyID, c.ExpiresAt.Time}, nil
	// An old token's key may have been retired since. Its owner should refresh, not log in.
	case errors.Is(err, jwt.ErrTokenExpired), unknownKey && c.ExpiresAt != nil && time.Since(c.ExpiresAt.Time) > 0:
		return grant{}, errExpired
	case unknownKey && !following:
		return grant{}, errNoKeys
	default:
		return grant{}, errBadToken
	}
}

// Ended reports whether a session is known to be over.
func (t *Trust) Ended(sessionID string) bool {
	t.mu.RLock()
	defer t.mu.RUnlock()
	_, ended := t.ended[sessionID]
	return ended
}

// Keys returns the public keys by id.
func (t *Trust) Keys() map[string]ed25519.PublicKey {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return maps.Clone(t.keys)
}

// Synced is closed once the first keys have arrived.
func (t *Trust) Synced() <-chan struct{} { return t.synced }

// Follow keeps the copy current until ctx ends. It calls onEnded after it has learnt of ended sessions.
func (t *Trust) Follow(ctx context.Context, account clusterv1.AccountServiceClient, log *slog.Logger, onEnded func()) {
	var auditing sync.WaitGroup
	defer auditing.Wait()
	auditing.Go(func() { t.auditSessions(ctx, account, onEnded) })
	sometimes := rate.Sometimes{Interval: time.Minute}
	for {
		stream, err := account.WatchTrust(ctx, &clusterv1.WatchTrustRequest{})
		for err == nil {
			var news *clusterv1.WatchTrustResponse
			if news, err = stream.Recv(); err == nil {
				t.learn(news)
				if len(news.GetEndedSessionIds()) > 0 {
					onEnded()
				}
			}
		}
		t.mu.Lock()
		t.following = false
		t.mu.Unlock()
		select {
		case <-ctx.Done():
			return
		case <-time.After(redialPause):
		}
		if !refusal.Draining.Matches(err) {
			sometimes.Do(func() { log.Warn("waiting for account to send signing keys", "error", err) })
		}
	}
}

func (t *Trust) learn(news *clusterv1.WatchTrustResponse) {
	t.end(news.GetEndedSessionIds())
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.keys == nil {
		close(t.synced)
	}
	t.following = true
	t.keys = map[string]ed25519.PublicKey{}
	for _, key := range news.GetKeys() {
		t.keys[key.GetId()] = key.GetPublicKey()
	}
}

func (t *Trust) end(sessionIDs []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	now := time.Now()
	maps.DeleteFunc(t.ended, func(_ string, at time.Time) bool { return now.Sub(at) > EndedSessionMemory })
	for _, id := range sessionIDs {
		t.ended[id] = now
	}
}
