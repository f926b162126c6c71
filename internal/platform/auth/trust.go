package auth

import (
	"crypto/ed25519"
	"errors"
	"maps"
	"sync"
	"time"

	"github.com/golang-jwt/jwt/v5"
	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/corazones-online/corazones/internal/platform/refusal"
)

const verifiedTokens = 1 << 16

var (
	errBadToken   = refusal.BadToken.New("The access token is not valid; log in again.")
	errExpired    = refusal.TokenExpired.New("The access token has expired; call Refresh for a new one.")
	errTradeAgain = refusal.Unavailable.New("The API token has to be checked again; try again in a moment.")
	errNoKeys     = refusal.Unavailable.New("Tokens cannot be checked just now; try again in a moment.")

	// ErrSessionEnded refuses the tokens, and ends the streams, of a session that is over.
	ErrSessionEnded = refusal.BadToken.New("This session has ended; log in again.")
	// ErrBadAPIToken does the same for an API token.
	ErrBadAPIToken = refusal.BadToken.New("This API token is wrong or has been revoked; log in with the password, and make another.")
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
	keyEpoch  int // how often every key has been replaced at once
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
	if err := t.checkGrant(g); err != nil {
		return Caller{}, err
	}
	g.caller.keyEpoch = t.keyEpoch
	return g.caller, nil
}

// checkSession needs the lock.
func (t *Trust) checkSession(caller Caller) error {
	_, ended := t.ended[caller.SessionID]
	_, recalled := t.ended[RecallID(caller.SessionID, caller.Generation)]
	switch {
	case ended && caller.ByAPIToken:
		return ErrBadAPIToken
	case ended:
		return ErrSessionEnded
	case recalled:
		return caller.errExpired()
	}
	return nil
}

// errExpired tells a caller to get a new access token. The gateway does that for one who has an API token.
func (c Caller) errExpired() error {
	if c.ByAPIToken {
		return errTradeAgain
	}
	return errExpired
}

// checkGrant needs the lock.
func (t *Trust) checkGrant(g grant) error {
	err := t.checkSession(g.caller)
	if err == nil && (t.keys[g.keyID] == nil || g.expired()) {
		return g.caller.errExpired()
	}
	return err
}

// Check returns the refusal that ends the streams of a caller whom Verify once accepted, or nil. They
// outlive their token and a rotation of its key, but not their session or the database that had it.
func (t *Trust) Check(caller Caller) error {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.checkCaller(caller)
}

// checkCaller needs the lock.
func (t *Trust) checkCaller(caller Caller) error {
	err := t.checkSession(caller)
	if err == nil && caller.SessionID != "" && caller.keyEpoch != t.keyEpoch {
		return caller.errExpired() // Refresh will tell whether the session still exists
	}
	return err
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
		return grant{c.caller(), keyID, c.ExpiresAt.Time}, nil
	// An old token's key may have been retired since. Its owner should refresh, not log in.
	case errors.Is(err, jwt.ErrTokenExpired), unknownKey && c.ExpiresAt != nil && time.Since(c.ExpiresAt.Time) > 0:
		return grant{}, errExpired
	case unknownKey && !following:
		return grant{}, errNoKeys
	default:
		return grant{}, errBadToken
	}
}

// Keys returns the public keys by id.
func (t *Trust) Keys() map[string]ed25519.PublicKey {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return maps.Clone(t.keys)
}

// Synced is closed once the first keys have arrived.
func (t *Trust) Synced() <-chan struct{} { return t.synced }
