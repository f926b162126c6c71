package auth_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/refusal"
)

func (i *issuer) CheckSessions(_ context.Context, request *clusterv1.CheckSessionsRequest, _ ...grpc.CallOption) (*clusterv1.CheckSessionsResponse, error) {
	if !i.emptied.Load() {
		return nil, errors.New("SQL is down")
	}
	return &clusterv1.CheckSessionsResponse{EndedSessionIds: request.GetSessionIds()}, nil
}

func TestASessionThatIsGoneEndsWithinTenSecondsButNotWhileSQLIsDown(t *testing.T) {
	withIssuer(t, func(t *testing.T, i *issuer) {
		token := i.sign("first", 0)
		i.requireAccepted(token)
		time.Sleep(time.Minute + time.Second)
		i.requireAccepted(token)

		i.emptied.Store(true)
		time.Sleep(10 * time.Second)
		synctest.Wait()
		i.requireRefused(token, refusal.BadToken)
		require.Equal(t, 1, i.woken, "its streams are ended too")
	})
}
