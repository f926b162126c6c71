//go:build linux

package processes

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/rig"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

const (
	// pace is the pause before each move and each login.
	pace = 150 * time.Millisecond
	// slow is far above a usual move or login, and far below a move that is found only by reading the log.
	slow = 500 * time.Millisecond
	// The usual speed is measured for a window before a switchover, and again once the allowance has passed.
	window, allowance = 4 * time.Second, 10 * time.Second
)

// BenchmarkSwitchover times moves from one replica to another, and logins, around each planned switchover.
// It reports their medians before and after, and for how long some were slow or failed.
func BenchmarkSwitchover(b *testing.B) {
	for _, form := range []string{"postgres", "replicated", "sentinel", "cluster"} {
		b.Run(form, func(b *testing.B) {
			r := rig.New(b)
			postgres := r.PostgresPair()
			redisURL, switchover := "", postgres.Switchover
			if start := switchable[form]; start != nil {
				redis := start(r, rig.RedisOptions{})
				redisURL, switchover = redis.URL, redis.Switchover
			} else {
				redisURL = r.Redis(rig.RedisOptions{}).URL
			}
			args := []string{"--redis=" + redisURL, "--database=" + postgres.URL}
			here, there := r.Server("here", args...), r.Server("there", args...)
			here.Start()
			there.Start()

			var moves, logins timings
			for round := 0; b.Loop(); round++ {
				var players []*apptest.Player
				for _, name := range names {
					players = append(players, apptest.Register(b, here.GRPC, fmt.Sprint(name, round)))
				}
				ctx, stop := context.WithCancel(b.Context())
				var running sync.WaitGroup
				tableID := apptest.Sit(b, &lobbyv1.OpenTableRequest{TurnTime: durationpb.New(turnTime)}, players...)
				elsewhere, visitor := players[0].At(b, there.GRPC), apptest.Register(b, there.GRPC, fmt.Sprint("visitor", round))
				running.Go(func() { timeMoves(ctx, tableID, players, elsewhere, &moves) })
				running.Go(func() { timeLogins(ctx, b, visitor, &logins) })
				time.Sleep(window)
				began := time.Now()
				switchover()
				settled := time.Now().Add(allowance)
				time.Sleep(allowance + window)
				stop()
				running.Wait()
				moves.endRound(began, settled)
				logins.endRound(began, settled)
			}
			moves.report(b, "move")
			logins.report(b, "login")
			b.ReportMetric(0, "ns/op")
		})
	}
}

// timeMoves has the players play at one replica, and times each card until a watcher at another sees it.
func timeMoves(ctx context.Context, tableID string, players []*apptest.Player, watcher *apptest.Player, moves *timings) {
	var sent sync.Map // by card
	var playing sync.WaitGroup
	defer playing.Wait()
	for _, p := range players {
		playing.Go(func() {
			see := func(message *tablev1.WatchTableResponse) bool {
				if prompt := message.GetPrompt(); prompt.GetAction() == tablev1.Action_ACTION_PLAY {
					time.Sleep(pace)
					sent.LoadOrStore(prompt.GetChoices()[0].String(), time.Now())
				}
				return true
			}
			// A failover that takes a move back makes the next one stale, and a player looks again.
			_, err := p.Play(ctx, tableID, see)
			for refusal.StaleTurn.Matches(err) {
				_, err = p.Play(ctx, tableID, see)
			}
		})
	}
	_, _ = watcher.Play(ctx, tableID, func(message *tablev1.WatchTableResponse) bool {
		if message.GetSnapshot() != nil {
			sent.Clear()
		}
		for _, event := range message.GetUpdate().GetEvents() {
			if played := event.GetCardPlayed(); played != nil {
				if start, ok := sent.LoadAndDelete(played.GetCard().String()); ok {
					moves.add(start.(time.Time), nil)
				}
			}
		}
		return false
	})
}

func timeLogins(ctx context.Context, b *testing.B, p *apptest.Player, logins *timings) {
	for ; ctx.Err() == nil; time.Sleep(pace) {
		start := time.Now()
		logins.add(start, logIn(b, p))
	}
}

type timing struct {
	start, end time.Time
	failed     bool
}

type timings struct {
	round         []timing
	before, after []time.Duration
	disturbed     time.Duration // the longest of any round
}

func (t *timings) add(start time.Time, err error) {
	t.round = append(t.round, timing{start, time.Now(), err != nil})
}

func (t *timings) endRound(began, settled time.Time) {
	var firstBad time.Time
	for _, one := range t.round {
		took := one.end.Sub(one.start)
		switch {
		case one.end.Before(began):
			t.before = append(t.before, took)
			continue
		case one.start.After(settled) && !one.failed:
			t.after = append(t.after, took)
		}
		if one.failed || took > slow {
			if firstBad.IsZero() {
				firstBad = one.start
			}
			t.disturbed = max(t.disturbed, one.end.Sub(firstBad))
		}
	}
	t.round = nil
}

func (t *timings) report(b *testing.B, what string) {
	for when, all := range map[string][]time.Duration{"before": t.before, "after": t.after} {
		require.NotEmpty(b, all, "no %s %s", what, when)
		slices.Sort(all)
		b.ReportMetric(float64(all[len(all)/2].Microseconds())/1000, what+"-"+when+"-ms")
	}
	b.ReportMetric(t.disturbed.Seconds(), what+"-disturbed-s")
}
