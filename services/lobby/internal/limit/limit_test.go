package limit

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/skewtest"
	"github.com/corazones-online/corazones/internal/testkit/storetest"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
)

func TestTheLastOfABurstMayHaveReadTheClockFirst(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, client *redisstore.Store) {
		s, err := store.Open(t.Context(), client)
		require.NoError(t, err)
		limiter, ctx := Limiter{Allowances: s.Allowances, Enabled: true}, t.Context()
		twice := Limit{"twice", "calls", 2, 24 * time.Hour}
		require.NoError(t, limiter.Spend(ctx, twice, "ann"))
		skewtest.Shift(t, client, -time.Hour)
		require.NoError(t, limiter.Spend(ctx, twice, "ann"))
		require.True(t, refusal.RateLimited.Matches(limiter.Spend(ctx, twice, "ann")))
	})
}
