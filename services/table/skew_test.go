package table

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/durationpb"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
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
				setup := setupFor(1)
				setup.TurnTime = durationpb.New(time.Second)
				s, story := replica(t, store, &otherRoles{}), newStory(t, time.Now().Add(ahead), setup)
				tableID := write(t, s, story, story.steps)

				stream := watchAs(t, s, "user-north", tableID, "")
				first := stream.news(t)
				requireRedisTime(first.GetSnapshot().GetServerTime().AsTime())
				requireRedisTime(first.GetPrompt().GetDeadline().AsTime())
				for timedOut := false; !timedOut; {
					stream.news(t)
					log, err := s.store.Read(t.Context(), tableID)
					require.NoError(t, err)
					for _, e := range log {
						requireRedisTime(time.UnixMilli(e.GetTime()))
						timedOut = timedOut || e.GetActor() == storedv1.Actor_ACTOR_CLOCK
					}
				}
			})
		})
	}
}
