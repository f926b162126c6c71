package table

import (
	"fmt"
	"log/slog"
	"testing"

	"github.com/stretchr/testify/require"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/testkit/storetest"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

// BenchmarkMove is PlayCard on real Redis, without gRPC or watchers, early and late in a long game.
func BenchmarkMove(b *testing.B) {
	url, prefix := storetest.RedisURL(b)
	store, err := redisstore.Open(b.Context(), url, prefix, nil, slog.Default())
	require.NoError(b, err)
	b.Cleanup(func() { require.NoError(b, store.Close()) })
	s := replica(b, store, &neighbours{})

	for _, hand := range []int{1, 12} {
		b.Run(fmt.Sprint("hand=", hand), func(b *testing.B) {
			var plays []*step
			var tableID string
			for b.Loop() {
				if len(plays) == 0 {
					b.StopTimer()
					var before []*step
					story := longStory(b)
					for _, step := range story.steps {
						if step.entry.GetAct() == storedv1.Act_ACT_PLAY && step.play.HandNumber() == hand {
							plays = append(plays, step)
						} else if len(plays) == 0 {
							before = append(before, step)
						}
					}
					tableID = write(b, s, story, before)
					_, err := s.changeInPlay(b.Context(), tableID, nil)
					require.NoError(b, err)
					b.StartTimer()
				}
				play := plays[0]
				plays = plays[1:]
				request := &tablev1.PlayCardRequest{TableId: tableID, Card: convert.Card(engine.Cards(play.entry.GetCards()).Lowest())}
				if _, err := s.PlayCard(as(b.Context(), play.seats[play.entry.GetSeat()].userID), request); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkFanOut is one step of a game made into a message for each of four players and any spectators.
func BenchmarkFanOut(b *testing.B) {
	story := longStory(b)
	for _, spectators := range []int{0, 500} {
		b.Run(fmt.Sprint("spectators=", spectators), func(b *testing.B) {
			t := watched(story, spectators)
			steps := story.steps[1 : len(story.steps)-1]
			for i := 0; b.Loop(); i++ {
				t.broadcast(steps[i%len(steps)])
				for _, w := range t.watchers {
					w.queue = w.queue[:0]
				}
			}
		})
	}
}
