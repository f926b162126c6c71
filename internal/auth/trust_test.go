package auth_test

import (
	"context"
	"crypto/ed25519"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/auth"
	"github.com/corazones-online/corazones/internal/refusal"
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
	require.Equal(i.t, ana, caller)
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
		i := &issuer{t: t, key: key, news: make(chan *clusterv1.WatchTrustResponse), trust: auth.NewTrust()}
		go i.trust.Follow(t.Context(), i, slog.New(slog.DiscardHandler), func() { i.woken++ })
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
		for _, token := range []string{"", "a.b.c", good[:strings.LastIndex(good, ".")+1], ofOtherServer, withoutSignature, i.sign("unknown", 0)} {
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
