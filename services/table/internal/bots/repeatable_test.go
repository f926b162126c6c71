package bots

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/testutil"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/durationpb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	"github.com/corazones-online/corazones/pkg/bot"
	"github.com/corazones-online/corazones/pkg/engine"
	"github.com/corazones-online/corazones/services/table/internal/game"
)

// repeatableGame is a person and three repeatable experts, who have yet to pass.
func repeatableGame(t *testing.T) *game.Game {
	setup := &clusterv1.GameSetup{TurnTime: durationpb.New(time.Minute), RepeatableBots: true}
	setup.Players = []*gamev1.Player{{Seat: gamev1.Seat_SEAT_NORTH, UserId: "north"}}
	for seat := gamev1.Seat_SEAT_EAST; seat <= gamev1.Seat_SEAT_WEST; seat++ {
		setup.Players = append(setup.Players, &gamev1.Player{Seat: seat, BotLevel: gamev1.BotLevel_BOT_LEVEL_EXPERT})
	}
	first, err := game.Start(setup, engine.Seed{1})
	require.NoError(t, err)
	g, err := game.Replay([]game.Entry{{LogEntry: first}, {LogEntry: &storedv1.LogEntry{Act: storedv1.Act_ACT_READY}}}, nil)
	require.NoError(t, err)
	return g
}

func TestLoadMakesARepeatableExpertLaterButNoWeaker(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, b := repeatableGame(t), New(prometheus.NewRegistry())
		b.waiting.Add(1000)
		for range cap(b.cores) {
			b.cores <- struct{}{}
		}
		move, chosen := g.BotMove(), make(chan struct{})
		go func() {
			b.Choose(t.Context(), g, move)
			close(chosen)
		}()
		select {
		case <-chosen:
			t.Fatal("it chose without a core")
		case <-time.After(time.Hour):
		}
		<-b.cores
		<-chosen
		require.EqualValues(t, bot.Bot{Level: bot.Expert, Seed: g.BotSeed()}.Pass(g.View(engine.East)), move.GetCards())
		require.False(t, move.GetWeakened())
	})
}

func TestRepeatableExpertsQueueInOrderAndLeaveTheCoresToOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, b := repeatableGame(t), New(prometheus.NewRegistry())
		type turn struct {
			place int
			leave func()
		}
		const crowd = 500
		turns := make(chan turn, crowd)
		for place := range crowd {
			go func() {
				leave, _ := b.Queue(t.Context(), g, g.BotMove())
				turns <- turn{place, leave}
			}()
			synctest.Wait()
		}
		require.Len(t, turns, cap(b.cores))
		require.Equal(t, crowd-cap(b.cores), int(testutil.ToFloat64(b.queued)))
		require.Zero(t, b.waiting.Load(), "no other expert searches less for them")

		stopping, stop := context.WithCancel(t.Context())
		stop()
		_, err := b.Queue(stopping, g, g.BotMove())
		require.ErrorIs(t, err, context.Canceled)
		_, err = b.Queue(stopping, g, &storedv1.LogEntry{Act: storedv1.Act_ACT_PASS, Seat: uint32(engine.North)})
		require.NoError(t, err, "a person's stand-in does not queue")

		for place := range crowd {
			next := <-turns
			require.Equal(t, place, next.place)
			next.leave()
			synctest.Wait()
		}
	})
}
