package lobby

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/role"
	"github.com/corazones-online/corazones/internal/testkit/skewtest"
	"github.com/corazones-online/corazones/internal/testkit/storetest"
)

func TestTheLastOfABurstMayHaveReadTheClockFirst(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, client *redisstore.Store) {
		s, ctx := &Service{env: role.Env{RateLimit: true}, store: newStore(client, 1)}, t.Context()
		twice := limit{"twice", "calls", 2, 24 * time.Hour}
		require.NoError(t, s.spend(ctx, twice, "ann", 1))
		skewtest.Shift(t, client, -time.Hour)
		require.NoError(t, s.spend(ctx, twice, "ann", 1))
		require.True(t, refusal.RateLimited.Matches(s.spend(ctx, twice, "ann", 1)))
	})
}
