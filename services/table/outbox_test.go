package table

import (
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus/testutil"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/storetest"
)

func TestTheOutboxKeepsAResultUntilItIsTaken(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, store *redisstore.Store) {
		ctx, n := t.Context(), &otherRoles{}
		s := replica(t, store, n)
		finish := func(answer error) string {
			story := newStory(t, time.Now().Add(time.Hour), setupFor(4)) // no clock runs out while it is written
			story.finish()
			n.answers.Store(story.Setup.GetTableId(), answer)
			return write(t, s, story, story.steps)
		}
		has := func(m *sync.Map, tableID string) func() bool {
			return func() bool { _, ok := m.Load(tableID); return ok }
		}
		expires := func(tableID string) func() bool {
			return func() bool { return store.PTTL(ctx, logKey(store, tableID)).Val() > 0 }
		}
		refused, delayed := finish(refusal.BadRequest.New("Never.")), finish(errors.New("rating is down"))

		eventually(t, has(&n.closed, delayed))
		eventually(t, func() bool {
			return s.gauges.measure(ctx) == nil && testutil.ToFloat64(s.gauges.setAside) == 1 && testutil.ToFloat64(s.gauges.outboxAge) > 0
		})
		require.False(t, expires(delayed)())
		n.answers.Delete(delayed)
		eventually(t, expires(delayed))
		require.True(t, has(&n.recorded, delayed)())
		eventually(t, func() bool { return s.gauges.measure(ctx) == nil && testutil.ToFloat64(s.gauges.outboxAge) == 0 })
		require.False(t, expires(refused)())

		n.answers.Delete(refused) // a later version takes it, when its next try comes
		require.NoError(t, store.ZAdd(ctx, store.Key("table:{t0}:outbox:rating"), redis.Z{Member: refused, Score: 1}).Err())
		eventually(t, expires(refused))
		require.ElementsMatch(t, []string{store.Key("table:partitions"), logKey(store, refused), logKey(store, delayed)}, store.Keys(ctx, store.Key("*")).Val())
	})
}

func TestOnlyAnInvalidResultIsEverDropped(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, store *redisstore.Store) {
		n := &otherRoles{}
		s := replica(t, store, n)
		endLongAgo := func(answer refusal.Reason) string {
			story := newStory(t, time.Now().Add(-14*24*time.Hour), setupFor(4))
			story.add(story.Cancel())
			n.answers.Store(story.Setup.GetTableId(), error(answer.New("No.")))
			// Were the first entry committed alone, its deadline would be claimed at once.
			require.NoError(t, store.RPush(t.Context(), logKey(store, story.Setup.GetTableId()), stored(t, story.steps[0].Entry)).Err())
			return write(t, s, story, story.steps[1:])
		}
		kept, invalid := []string{endLongAgo(refusal.Internal), endLongAgo(refusal.RequestTooLarge)}, endLongAgo(refusal.BadRequest)
		setAside := func() []string { return store.SMembers(t.Context(), store.Key("table:{t0}:set-aside")).Val() }
		eventually(t, func() bool { return store.PTTL(t.Context(), logKey(store, invalid)).Val() > 0 && len(setAside()) == 2 })
		require.ElementsMatch(t, kept, setAside())
	})
}
