package live

import (
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/require"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/platform/role"
	"github.com/corazones-online/corazones/internal/testkit/storetest"
	"github.com/corazones-online/corazones/services/table/internal/game"
	"github.com/corazones-online/corazones/services/table/internal/gamelog"
)

func TestOnlyAGameInPlayIsKeptAndOnlyWhileItIsUsed(t *testing.T) {
	storetest.EachRedis(t, func(t *testing.T, redis *redisstore.Store) {
		store, err := gamelog.Open(t.Context(), redis, 1)
		require.NoError(t, err)
		games := New(role.Env{Metrics: prometheus.NewRegistry(), Draining: func() bool { return false }}, store, nil, nil)
		c := games.caches[0]
		change := func(e *storedv1.LogEntry) {
			_, err := games.Change(t.Context(), ids.New(), func(*game.Game) (*storedv1.LogEntry, error) { return e, nil })
			require.NoError(t, err)
		}

		change(nil)
		require.Empty(t, c.all(), "anybody can name a table that does not exist")
		change(firstHand(t)[0].Entry.LogEntry)
		c.dropIdle()
		require.Len(t, c.all(), 1)
		c.all()[0].lastUsed = time.Now().Add(-time.Minute)
		c.dropIdle()
		require.Empty(t, c.all())
	})
}
