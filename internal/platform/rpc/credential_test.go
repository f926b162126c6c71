package rpc_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/metadata"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/rpc"
)

func TestAClusterCredentialAllowsForSkewAndThenExpires(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		credential := rpc.NewCredential("secret")
		serve := credential.Require(rpc.Method{Serve: func(context.Context, rpc.Exchange) error { return nil }})
		// The release's proof for the start of the year 2000, which is where synctest's clock starts.
		sent := map[string]string{"corazones-cluster": "_J4Za3zb_cuAdXxbUzq47LD1b8qCtqmfNMh3beftkS4"}
		made, err := credential.GetRequestMetadata(t.Context())
		require.NoError(t, err)
		require.Equal(t, sent, made)

		overheard := metadata.NewIncomingContext(t.Context(), metadata.New(sent))
		time.Sleep(5 * time.Minute)
		require.NoError(t, serve(overheard, nil))
		time.Sleep(5 * time.Minute)
		require.True(t, refusal.BadClusterCredential.Matches(serve(overheard, nil)))
	})
}
