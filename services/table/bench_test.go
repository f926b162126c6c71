package table

import (
	"fmt"
	"log/slog"
	"testing"

	"github.com/stretchr/testify/require"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/testkit/storetest"
	"github.com/corazones-online/corazones/services/table/internal/game"
)

// BenchmarkMove is PlayCard on real Redis, without gRPC or watchers, early and late in a long game.
func BenchmarkMove(b *testing.B) {
	url, prefix := storetest.RedisURL(b)
	store, err := redisstore.Open(b.Context(), url, prefix, nil, slog.Default())
	require.NoError(b, err)
	b.Cleanup(func() { require.NoError(b, store.Close()) })
	s := replica(b, store, &otherRoles{})

	for _, hand := range []int{1, 12} {
		b.Run(fmt.Sprint("hand=", hand), func(b *testing.B) {
			var plays []*game.Step
			for b.Loop() {
				if len(plays) == 0 {
					b.StopTimer()
					var before []*game.Step
					story := longStory(b)
					for _, step := range story.steps {
						if step.Entry.GetAct() == storedv1.Act_ACT_PLAY && step.View(0).HandNumber == hand {
							plays = append(plays, step)
						} else if len(plays) == 0 {
							before = append(before, step)
						}
					}
					_, err := clusterService{Service: s}.changeInPlay(b.Context(), write(b, s, story, before), nil)
					require.NoError(b, err)
					b.StartTimer()
				}
				if err := call(b.Context(), s, plays[0]); err != nil {
					b.Fatal(err)
				}
				plays = plays[1:]
			}
		})
	}
}
