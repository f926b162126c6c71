package auth_test

import (
	"context"
	"crypto/ed25519"
	"encoding/base64"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/refusal"
)

var ana = auth.Caller{UserID: "user", Username: "Ana", SessionID: "session"}

// issuer stands in for account, with a Trust that follows it.
type issuer struct {
	clusterv1.AccountServiceClient
	grpc.ClientStream
	t     *testing.T
	key   ed25519.PrivateKey
	news  chan *clusterv1.WatchTrustResponse // nil breaks the stream
	trust *auth.Trust
	woken int

	mu        sync.Mutex
	failure   error // of CheckSessions, which otherwise finds no session
	asked     []*clusterv1.CheckSessionsRequest
	streaming []auth.Caller
	log       strings.Builder
}

// locked is for what the audit's goroutine shares with the test.
func (i *issuer) locked(do func()) {
	i.mu.Lock()
	defer i.mu.Unlock()
	do()
}

func (i *issuer) Write(line []byte) (n int, err error) {
	i.locked(func() { n, err = i.log.Write(line) })
	return n, err
}

func (i *issuer) EndSessions(...string) { i.woken++ }

func (i *issuer) Callers() (callers []auth.Caller) {
	i.locked(func() { callers = i.streaming })
	return callers
}

func (i *issuer) WatchTrust(context.Context, *clusterv1.WatchTrustRequest, ...grpc.CallOption) (grpc.ServerStreamingClient[clusterv1.WatchTrustResponse], error) {
	return i, nil
}

func (i *issuer) Recv() (*clusterv1.WatchTrustResponse, error) {
	select {
	case news := <-i.news:
		if news != nil {
			return news, nil
		}
	case <-i.t.Context().Done():
	}
	return nil, context.Canceled
}

func (i *issuer) send(news *clusterv1.WatchTrustResponse) {
	i.news <- news
	synctest.Wait()
}

func (i *issuer) publish(keyID string, ended ...string) {
	i.send(&clusterv1.WatchTrustResponse{
		Keys:            []*clusterv1.SigningKey{{Id: keyID, PublicKey: i.key.Public().(ed25519.PublicKey)}},
		EndedSessionIds: ended,
	})
}

// sign makes a token by a clock that is ahead of the checker's.
func (i *issuer) sign(keyID string, ahead time.Duration) string {
	token, _, err := auth.Sign(keyID, i.key, ana, time.Now().Add(ahead))
	require.NoError(i.t, err)
	return token
}

func (i *issuer) requireAccepted(token string) {
	i.t.Helper()
	caller, err := i.trust.Verify(token)
	require.NoError(i.t, err)
	require.EqualExportedValues(i.t, ana, caller)
}

func (i *issuer) requireRefused(token string, reason refusal.Reason) {
	i.t.Helper()
	_, err := i.trust.Verify(token)
	require.Equal(i.t, reason.Name, refusal.Info(err).GetReason())
}

func withIssuer(t *testing.T, test func(*testing.T, *issuer)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		_, key, err := ed25519.GenerateKey(nil)
		require.NoError(t, err)
		i := &issuer{t: t, key: key, news: make(chan *clusterv1.WatchTrustResponse), trust: auth.NewTrust(), failure: errors.New("SQL is down")}
		go i.trust.Follow(t.Context(), i, slog.New(slog.NewTextHandler(i, nil)), i)
		i.publish("first")
		<-i.trust.Synced()
		test(t, i)
	})
}

func TestClocksMayDiffer(t *testing.T) {
	withIssuer(t, func(_ *testing.T, i *issuer) {
		i.requireAccepted(i.sign("first", 20*time.Second))
		i.requireAccepted(i.sign("first", -20*time.Second))
		i.requireRefused(i.sign("first", time.Hour), refusal.BadToken)
	})
}

func TestTokensExpireWhetherOrNotTheyWereSeenBefore(t *testing.T) {
	withIssuer(t, func(_ *testing.T, i *issuer) {
		seen, unseen, ofRetiredKey := i.sign("first", 0), i.sign("first", -time.Second), i.sign("retired", 0)
		time.Sleep(auth.TokenLifetime)
		i.requireAccepted(seen)
		time.Sleep(auth.Leeway + time.Second)
		for _, token := range []string{seen, unseen, ofRetiredKey} {
			i.requireRefused(token, refusal.TokenExpired)
		}
	})
}

func TestBadTokens(t *testing.T) {
	withIssuer(t, func(t *testing.T, i *issuer) {
		good := i.sign("first", 0)
		_, otherKey, err := ed25519.GenerateKey(nil)
		require.NoError(t, err)
		ofOtherServer, _, err := auth.Sign("first", otherKey, ana, time.Now())
		require.NoError(t, err)
		unsigned := jwt.NewWithClaims(jwt.SigningMethodNone, jwt.MapClaims{"iss": "corazones", "exp": time.Now().Add(time.Minute).Unix()})
		unsigned.Header["kid"] = "first"
		withoutSignature, err := unsigned.SignedString(jwt.UnsafeAllowNoneSignatureType)
		require.NoError(t, err)
		signed := func(claims jwt.MapClaims) string {
			token := jwt.NewWithClaims(jwt.SigningMethodEdDSA, claims)
			token.Header["kid"] = "first"
			text, err := token.SignedString(i.key)
			require.NoError(t, err)
			return text
		}
		ofOtherIssuer, everlasting := signed(jwt.MapClaims{"iss": "other", "exp": time.Now().Add(time.Minute).Unix()}), signed(jwt.MapClaims{"iss": "corazones"})
		for _, token := range []string{
			"", "a.b.c", good[:strings.LastIndex(good, ".")+1], ofOtherServer, withoutSignature, i.sign("unknown", 0), ofOtherIssuer, everlasting,
		} {
			i.requireRefused(token, refusal.BadToken)
		}
	})
}

func TestAnEndedSessionStopsATokenThatWasAccepted(t *testing.T) {
	withIssuer(t, func(t *testing.T, i *issuer) {
		token := i.sign("first", 0)
		i.publish("first", "another session")
		i.requireAccepted(token)
		i.publish("first", ana.SessionID)
		i.requireRefused(token, refusal.BadToken)
		require.Equal(t, 2, i.woken)
	})
}

func TestTokensAreCheckedWhileAccountIsDown(t *testing.T) {
	withIssuer(t, func(_ *testing.T, i *issuer) {
		i.send(nil)
		i.requireAccepted(i.sign("first", 0))
		// The key may be news that has not arrived, so its user is not told to log in again.
		i.requireRefused(i.sign("second", 0), refusal.Unavailable)
		i.publish("second")
		i.requireAccepted(i.sign("second", 0))
	})
}

func TestExpiredTokensAreForgotten(t *testing.T) {
	withIssuer(t, func(t *testing.T, i *issuer) {
		for range 60 {
			i.requireAccepted(i.sign("first", 0))
			time.Sleep(time.Minute)
		}
		require.LessOrEqual(t, i.trust.Remembered(), 1+int((auth.TokenLifetime+auth.Leeway)/time.Minute))
	})
}

// The fuzzer writes a token's header and claims, which get a true signature and then a false one.
func FuzzAccessToken(f *testing.F) {
	const header = `{"alg":"EdDSA","kid":"first"}`
	f.Add(header, `{"iss":"corazones","sub":"user","sid":"session","exp":9999999999}`)
	f.Add(header, `{"iss":"corazones","exp":null,"iat":"soon"}`)
	f.Add(`{"alg":"HS256","kid":7}`, `{"exp":1e300}`)
	key, trust := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)), auth.NewTrust()
	trust.Learn(&clusterv1.WatchTrustResponse{Keys: []*clusterv1.SigningKey{{Id: "first", PublicKey: key.Public().(ed25519.PublicKey)}}})
	encode := base64.RawURLEncoding.EncodeToString
	f.Fuzz(func(t *testing.T, header, claims string) {
		refused := func(err error) bool { return refusal.BadToken.Matches(err) || refusal.TokenExpired.Matches(err) }
		text := encode([]byte(header)) + "." + encode([]byte(claims))
		signature := ed25519.Sign(key, []byte(text))
		_, err := trust.Verify(text + "." + encode(signature))
		require.True(t, err == nil || refused(err), "%v", err)
		signature[0] ^= 1
		_, err = trust.Verify(text + "." + encode(signature))
		require.True(t, refused(err), "%v", err)
	})
}
