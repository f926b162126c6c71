//go:build linux

package processes

import (
	"context"
	"flag"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/rig"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

func TestMain(m *testing.M) {
	// These tests mostly wait, so more of them than there are cores can run at once.
	_ = flag.Set("test.parallel", "6")
	m.Run()
}

var names = []string{"Ana", "Bruno", "Chen", "Dara"}

// midTrick is the number of cards played when the second trick has two.
const midTrick = 6

func stores(r *rig.Rig, redisURL string) []string {
	return []string{"--redis=" + redisURL, "--database=" + r.Postgres().URL}
}

func shortGame(turnTime time.Duration) *lobbyv1.OpenTableRequest {
	return &lobbyv1.OpenTableRequest{Rules: &gamev1.Rules{TargetScore: 25}, TurnTime: durationpb.New(turnTime)}
}

// game is four people playing in the background, who can be made to stop and think.
type game struct {
	t           testing.TB
	id          string
	players     []*apptest.Player
	transcripts []apptest.Transcript
	playing     *errgroup.Group
	failed      context.Context
	stopped     chan *tablev1.Prompt
	released    chan struct{}
}

// play starts the players. Whoever is prompted when the number of cards played is one of the stops
// waits for release.
func play(t testing.TB, tableID string, players []*apptest.Player, stops ...int) *game {
	g := &game{
		t: t, id: tableID, players: players, transcripts: make([]apptest.Transcript, len(players)),
		stopped: make(chan *tablev1.Prompt, len(stops)), released: make(chan struct{}, len(stops)),
	}
	g.playing, g.failed = errgroup.WithContext(t.Context())
	for i, p := range players {
		played, stoppedAt := 0, 0
		g.playing.Go(func() (err error) {
			g.transcripts[i], err = p.Play(g.failed, tableID, func(message *tablev1.WatchTableResponse) bool {
				played += len(plays(apptest.Transcript{message}))
				if message.GetPrompt() != nil && played != stoppedAt && slices.Contains(stops, played) {
					stoppedAt = played
					g.stopped <- message.GetPrompt()
					select {
					case <-g.released:
					case <-g.failed.Done():
					}
				}
				return true
			})
			return err
		})
	}
	return g
}

// reachStop waits for the next stop, and returns the prompt that is being kept waiting.
func (g *game) reachStop() *tablev1.Prompt {
	g.t.Helper()
	select {
	case prompt := <-g.stopped:
		return prompt
	case <-g.failed.Done():
		g.t.Fatalf("the game never reached its stop: %v", g.playing.Wait())
		return nil
	}
}

func (g *game) release() { g.released <- struct{}{} }

// reconnect spares the players gRPC's pause between tries, which grows to minutes.
func (g *game) reconnect() {
	for _, p := range g.players {
		p.Conn.ResetConnectBackoff()
	}
}

// finishUnbroken plays to the end, and wants no trace of a fault: everybody got one snapshot and then
// each play of the recorded game once, and nobody's move was made for them.
func (g *game) finishUnbroken() {
	t := g.t
	t.Helper()
	require.NoError(t, g.playing.Wait())
	var recorded []string
	for _, hand := range g.players[0].Game(t, g.id).GetHands() {
		for _, pass := range hand.GetPasses() {
			require.False(t, pass.GetByBot(), "%v lost a pass to the clock", pass.GetSeat())
		}
		for _, play := range hand.GetPlays() {
			require.False(t, play.GetByBot(), "%v lost play %d to the clock", play.GetSeat(), len(recorded)+1)
			recorded = append(recorded, play.GetCard().String())
		}
	}
	for _, transcript := range g.transcripts {
		require.Equal(t, gamev1.EndReason_END_REASON_FINISHED, transcript.Result().GetReason())
		require.Equal(t, recorded, plays(transcript))
		snapshots := slices.DeleteFunc(slices.Clone(transcript), func(m *tablev1.WatchTableResponse) bool { return m.GetSnapshot() == nil })
		require.Len(t, snapshots, 1)
	}
}

func plays(transcript apptest.Transcript) (cards []string) {
	for _, event := range transcript.Events() {
		if played := event.GetCardPlayed(); played != nil {
			cards = append(cards, played.GetCard().String())
		}
	}
	return cards
}

// look returns the table as a player finds it on a new stream.
func look(t testing.TB, p *apptest.Player, tableID string) (snapshot *tablev1.Snapshot) {
	t.Helper()
	apptest.Eventually(t, func() error {
		ctx, cancel := context.WithTimeout(t.Context(), apptest.Patience)
		defer cancel()
		stream, err := p.Table.WatchTable(ctx, &tablev1.WatchTableRequest{TableId: tableID})
		for snapshot == nil && err == nil {
			var message *tablev1.WatchTableResponse
			message, err = stream.Recv()
			snapshot = message.GetSnapshot()
		}
		return err
	})
	return snapshot
}
