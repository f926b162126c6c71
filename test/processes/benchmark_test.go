//go:build linux

package processes

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/rig"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

// BenchmarkTableReplicaKilled times from kill -9 of the replica that has all four players' streams until
// each of them has seen the next card played.
func BenchmarkTableReplicaKilled(b *testing.B) {
	roles, spare := spareTable(rig.New(b))
	victim := roles["table"][0]
	players := apptest.Players(b, roles["gateway"][0].GRPC, names...)
	var worst time.Duration
	for b.Loop() {
		b.StopTimer()
		tableID := apptest.Sit(b, shortGame(time.Minute), players...)
		var stopped, resumed, finished sync.WaitGroup
		killed, kill := context.WithCancel(b.Context())
		for _, p := range players {
			stopped.Add(1)
			resumed.Add(1)
			played, stop, resume := 0, sync.OnceFunc(stopped.Done), sync.OnceFunc(resumed.Done)
			finished.Go(func() {
				defer stop()
				defer resume()
				_, err := p.Play(b.Context(), tableID, func(message *tablev1.WatchTableResponse) bool {
					if played += len(plays(apptest.Transcript{message})); played == midTrick {
						stop()
						<-killed.Done()
					} else if played > midTrick {
						resume()
					}
					return true
				})
				if err != nil {
					b.Error(err)
				}
			})
		}
		stopped.Wait()
		spare.Start()
		time.Sleep(2 * time.Second) // for the gateway to connect to it, as it would have long before

		b.StartTimer()
		start := time.Now()
		victim.Kill()
		kill()
		resumed.Wait()
		worst = max(worst, time.Since(start))
		b.StopTimer()

		finished.Wait()
		require.False(b, b.Failed())
		victim, spare = spare, victim
		b.StartTimer()
	}
	b.ReportMetric(float64(worst.Microseconds())/1000, "worst-ms")
}

// BenchmarkStop times SIGTERM to exit for the embedded default, with a game in play.
func BenchmarkStop(b *testing.B) {
	r := rig.New(b)
	for b.Loop() {
		b.StopTimer()
		server := r.Server("corazones")
		server.Start()
		players := apptest.Players(b, server.GRPC, names...)
		play(b, apptest.Sit(b, nil, players...), players, midTrick).reachStop()
		b.StartTimer()
		server.Stop()
	}
}
