// Package auth signs and checks access tokens, and tells a handler who is calling.
package auth

import (
	"context"
	"crypto/ed25519"
	"strconv"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

const (
	// TokenLifetime is how long an access token works.
	TokenLifetime = 15 * time.Minute
	// Leeway is how far the clocks of a token's issuer and its checker may differ.
	Leeway = time.Minute
	// EndedSessionMemory is how long an ended session is remembered. It is well past the life of the
	// session's last token, so that a role that was cut off for a while still ends its streams.
	EndedSessionMemory = time.Hour

	// APITokenPrefix tells an API token from an access token, and lets secret scanners find one that has leaked.
	APITokenPrefix = "cza1_"

	issuer = "corazones"
)

// Caller is who an access token speaks for.
type Caller struct {
	UserID    string
	Username  string
	SessionID string
	// Guest and Program say what kind of account it is. A person's has neither.
	Guest, Program bool
	// ByAPIToken is set if the gateway got the access token in trade for an API token.
	ByAPIToken bool
	// Generation rises when account recalls a user's access tokens, because what they say no longer holds.
	Generation int

	keyEpoch int // the Trust's, when it accepted the token
}

type claims struct {
	jwt.RegisteredClaims
	Username   string `json:"name"`
	SessionID  string `json:"sid"`
	Guest      bool   `json:"guest,omitempty"`
	Program    bool   `json:"program,omitempty"`
	ByAPIToken bool   `json:"api,omitempty"`
	Generation int    `json:"gen,omitempty"`
}

func (c *claims) caller() Caller {
	return Caller{
		UserID: c.Subject, Username: c.Username, SessionID: c.SessionID,
		Guest: c.Guest, Program: c.Program, ByAPIToken: c.ByAPIToken, Generation: c.Generation,
	}
}

// RecallID stands among the ended sessions for one generation of a session's access tokens. Those then count as
// expired, and the session goes on.
func RecallID(sessionID string, generation int) string {
	return sessionID + ":" + strconv.Itoa(generation)
}

// sessionOf takes the id of an ended session, or a RecallID.
func sessionOf(ended string) string {
	sessionID, _, _ := strings.Cut(ended, ":")
	return sessionID
}

// Sign makes an access token that works from now until the time it returns.
func Sign(keyID string, key ed25519.PrivateKey, caller Caller, now time.Time) (string, time.Time, error) {
	expiry := jwt.NewNumericDate(now.Add(TokenLifetime))
	token := jwt.NewWithClaims(jwt.SigningMethodEdDSA, claims{
		RegisteredClaims: jwt.RegisteredClaims{
			Issuer: issuer, Subject: caller.UserID, IssuedAt: jwt.NewNumericDate(now), ExpiresAt: expiry,
		},
		Username: caller.Username, SessionID: caller.SessionID,
		Guest: caller.Guest, Program: caller.Program, ByAPIToken: caller.ByAPIToken, Generation: caller.Generation,
	})
	token.Header["kid"] = keyID
	signed, err := token.SignedString(key)
	return signed, expiry.Time, err
}

// ClaimsGuest reports whether a token says that it is a guest's. It checks nothing.
func ClaimsGuest(token string) bool {
	var c claims
	_, _, err := jwt.NewParser().ParseUnverified(token, &c)
	return err == nil && c.Guest
}

type callerKey struct{}

// WithCaller returns a context in which CallerOf finds caller.
func WithCaller(ctx context.Context, caller Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, caller)
}

// CallerOf returns who made a call. It is empty for a call that was let in without a token.
func CallerOf(ctx context.Context) Caller {
	caller, _ := ctx.Value(callerKey{}).(Caller)
	return caller
}
