package auth_test

import (
	"context"
	"crypto/ed25519"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/refusal"
)

func (i *issuer) CheckSessions(_ context.Context, request *clusterv1.CheckSessionsRequest, _ ...grpc.CallOption) (*clusterv1.CheckSessionsResponse, error) {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.asked = append(i.asked, request)
	if i.failure != nil {
		return nil, i.failure
	}
	return &clusterv1.CheckSessionsResponse{EndedSessionIds: append(request.GetSessionIds(), request.GetStreamSessionIds()...)}, nil
}

// audit lets one round pass in which account fails so, or else finds no session. It returns what was asked.
func (i *issuer) audit(failure error) (asked []*clusterv1.CheckSessionsRequest) {
	synctest.Wait()
	i.locked(func() { i.failure, i.asked = failure, nil })
	time.Sleep(10 * time.Second)
	synctest.Wait()
	return i.asked
}

func (i *issuer) openStream(keyID string) auth.Caller {
	caller, err := i.trust.Verify(i.sign(keyID, 0))
	require.NoError(i.t, err)
	i.locked(func() { i.streaming = append(i.streaming, caller, auth.Caller{}) }) // and one that needs no token
	return caller
}

func TestASessionThatIsGoneEndsWithinTenSecondsButNotWhileSQLIsDown(t *testing.T) {
	withIssuer(t, func(t *testing.T, i *issuer) {
		token := i.sign("first", 0)
		i.requireAccepted(token)
		time.Sleep(time.Minute + time.Second)
		i.requireAccepted(token)

		asked := i.audit(nil)
		require.Equal(t, []string{ana.SessionID}, asked[0].GetSessionIds())
		require.Equal(t, []string{"first"}, asked[0].GetKeyIds())
		i.requireRefused(token, refusal.BadToken)
		require.Equal(t, 1, i.woken, "its streams are ended too")
	})
}

func TestAStreamIsAuditedAfterItsTokenAndItsKeyAreGone(t *testing.T) {
	withIssuer(t, func(t *testing.T, i *issuer) {
		caller, public := i.openStream("first"), i.key.Public().(ed25519.PublicKey)
		i.send(&clusterv1.WatchTrustResponse{Keys: []*clusterv1.SigningKey{{Id: "first", PublicKey: public}, {Id: "second", PublicKey: public}}})
		time.Sleep(time.Hour)
		i.publish("second")
		require.NoError(t, i.trust.Check(caller), "a rotation ends no stream")

		asked := i.audit(nil)
		require.Empty(t, asked[0].GetSessionIds())
		require.Equal(t, []string{ana.SessionID}, asked[0].GetStreamSessionIds())
		require.ErrorIs(t, i.trust.Check(caller), auth.ErrSessionEnded)
		require.Equal(t, 1, i.woken)
	})
}

func TestAnotherDatabasesKeysEndStreamsButNoSession(t *testing.T) {
	withIssuer(t, func(t *testing.T, i *issuer) {
		caller := i.openStream("first")
		i.publish("of another database")
		require.True(t, refusal.TokenExpired.Matches(i.trust.Check(caller)))
		require.Equal(t, 1, i.woken)
		require.NoError(t, i.trust.Check(auth.Caller{}), "a stream that needs no token goes on")
		require.Empty(t, i.audit(nil), "that database would not know the session")

		i.publish("first")
		require.NoError(t, i.trust.Check(i.openStream("first")))
	})
}

func TestAFailedAuditGoesOnAndIsLoggedUnlessAccountIsOlder(t *testing.T) {
	withIssuer(t, func(t *testing.T, i *issuer) {
		i.locked(func() {
			for n := range auth.MaxCheckedSessions + 1 {
				i.streaming = append(i.streaming, auth.Caller{SessionID: strconv.Itoa(n)})
			}
		})
		i.audit(status.Error(codes.Unimplemented, "no such method"))
		require.Empty(t, i.log.String())
		require.Len(t, i.audit(refusal.Unavailable.New("Another database.")), 2)
		require.Contains(t, i.log.String(), "Another database.")
	})
}
