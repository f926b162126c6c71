package live

import (
	"fmt"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/durationpb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/platform/role"
	"github.com/corazones-online/corazones/internal/testkit/storetest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	"github.com/corazones-online/corazones/pkg/engine"
	"github.com/corazones-online/corazones/services/table/internal/game"
	"github.com/corazones-online/corazones/services/table/internal/gamelog"
)

// firstHand returns the steps of four people, named after their seats, up to the last card of a hand without passing.
func firstHand(t testing.TB) (steps []*game.Step) {
	setup := &clusterv1.GameSetup{TurnTime: durationpb.New(time.Hour), Rules: &gamev1.Rules{NoPassing: true}}
	for at := range game.Spectator {
		setup.Players = append(setup.Players, &gamev1.Player{Seat: convert.Seat(at), UserId: at.String()})
	}
	g := notStarted
	add := func(e *storedv1.LogEntry, err error) {
		require.NoError(t, err)
		e.Time = time.Now().UnixMilli()
		step, err := g.Next(game.Entry{LogEntry: e})
		require.NoError(t, err)
		g, steps = &step.Game, append(steps, step)
	}
	add(game.Start(setup, engine.Seed{}))
	for at := range game.Spectator {
		add(g.Ready(at, nil), nil)
	}
	for at := engine.North; len(steps) < 5+52; at = (at + 1) % game.Spectator {
		if choices := g.View(at).Choices; choices != 0 {
			add(g.Answer(at, "", storedv1.Act_ACT_PLAY, engine.CardsOf(choices.Lowest())))
		}
	}
	return steps
}

func newWatcher(userID string) *watcher {
	return &watcher{userID: userID, signal: make(chan struct{}, 1)}
}

func TestOnlyAPlayersStreamOnAServingReplicaRunsTheClock(t *testing.T) {
	storetest.EachRedis(t, func(t *testing.T, redis *redisstore.Store) {
		store, err := gamelog.Open(t.Context(), redis, 1)
		require.NoError(t, err)
		draining := false
		table := newTable("table", newShared(role.Env{Metrics: prometheus.NewRegistry(), Draining: func() bool { return draining }}, store, nil, nil))
		table.audience.tell(firstHand(t)[0])
		attended := func() time.Time {
			_, since := table.driver.attended()
			return since
		}

		table.audience.join(newWatcher("spectator"))
		require.Zero(t, attended())
		table.audience.join(newWatcher("north"))
		first := attended()
		require.NotZero(t, first)

		eventually := func(condition func() bool) { require.Eventually(t, condition, time.Minute, time.Millisecond) }
		require.NoError(t, redis.Set(t.Context(), redis.Key("table:{t0}:log:table"), "no list", 0).Err())
		eventually(func() bool {
			_, _, err := store.ReadAfter(t.Context(), "table", game.Position{})
			return err != nil && attended().After(first)
		})

		draining = true
		require.Zero(t, attended())
	})
}

// BenchmarkFanOut is one step of a game made into a message for each of four players and any spectators.
func BenchmarkFanOut(b *testing.B) {
	steps := firstHand(b)[1:]
	for _, spectators := range []int{0, 500} {
		b.Run(fmt.Sprint("spectators=", spectators), func(b *testing.B) {
			a := &audience{game: notStarted}
			for at := range game.Spectator {
				a.join(newWatcher(at.String()))
			}
			for range spectators {
				a.join(newWatcher("spectator"))
			}
			for i := 0; b.Loop(); i++ {
				a.tell(steps[i%len(steps)])
				for _, w := range a.watchers {
					_, _ = a.take(w)
				}
			}
		})
	}
}
