package table

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/testkit/skewtest"
	"github.com/corazones-online/corazones/internal/testkit/storetest"
)

// A replica whose clock agrees with Redis's starts the game, and one that is an hour out has the player.
func TestATurnRunsOutThoughReplicasDisagreeAboutTheTime(t *testing.T) {
	t.Parallel()
	for name, ahead := range map[string]time.Duration{"slow": time.Hour, "fast": -time.Hour} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			storetest.EachRedis(t, func(t *testing.T, store *redisstore.Store) {
				skewtest.Shift(t, store, ahead)
				requireRedisTime := func(shown time.Time) {
					t.Helper()
					require.WithinDuration(t, time.Now().Add(ahead), shown, 10*time.Minute)
				}
				s, story, start := replica(t, store, &neighbours{}), &story{t: t, now: time.Now().Add(ahead)}, startEntry(1)
				start.Setup.TurnTime = durationpb.New(time.Second)
				story.add(start)
				tableID := write(t, s, story, story.steps)

				stream := watchAs(t, s, "user-north", tableID, "")
				first := stream.news(t)
				requireRedisTime(first.GetSnapshot().GetServerTime().AsTime())
				requireRedisTime(first.GetPrompt().GetDeadline().AsTime())
				for timedOut := false; !timedOut; {
					stream.news(t)
					log, err := s.partitions[0].readAll(t.Context(), tableID)
					require.NoError(t, err)
					for _, e := range log {
						requireRedisTime(time.UnixMilli(e.GetTime()))
						timedOut = timedOut || e.GetActor() == byClock
					}
				}
			})
		})
	}
}
