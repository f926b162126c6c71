//go:build linux

package processes

import (
	"fmt"
	"testing"
	"time"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/rig"
)

func TestAnOutageCostsNobodyATurn(t *testing.T) {
	t.Parallel()
	// The first short outage ends soon after the deadline, and the second when it is long overdue.
	turnTime, lengths := 10*time.Second, []time.Duration{12 * time.Second, 17 * time.Second}
	type outage struct {
		of     string
		frozen bool
	}
	outages := []outage{{"redis", false}, {"redis", true}, {"gateway", false}, {"table", true}}
	if *rig.Long {
		// It takes the table service 15 s to tell a frozen gateway from a quiet one.
		turnTime, lengths, outages = 30*time.Second, []time.Duration{2 * time.Minute}, append(outages, outage{"gateway", true})
	}
	for _, o := range outages {
		t.Run(fmt.Sprintf("%s,frozen=%t", o.of, o.frozen), func(t *testing.T) {
			t.Parallel()
			r := rig.New(t)
			redis := r.Redis(rig.RedisOptions{})
			roles := r.Deploy(1, stores(r, redis.URL)...)
			victim := redis.Nodes[0].Process
			if o.of != "redis" {
				victim = roles[o.of][0].Process
			}
			fail, mend := victim.Kill, victim.Start
			if o.frozen {
				fail, mend = victim.Pause, victim.Resume
			}

			players := apptest.Players(t, roles["gateway"][0].GRPC, names...)
			g := play(t, apptest.Sit(t, shortGame(turnTime), players...), players, []int{midTrick, midTrick + 4}[:len(lengths)]...)
			for _, length := range lengths {
				deadline := g.reachStop().GetDeadline().AsTime()
				fail()
				time.Sleep(length)
				mend()
				g.reconnect()
				// The player waits for the clock to act first, so that a quick move cannot hide what it does.
				apptest.Eventually(t, func() error {
					if clock := look(t, players[0], g.id).GetClock(); !clock.GetDeadline().AsTime().After(deadline) {
						return fmt.Errorf("the clock is still %v", clock)
					}
					return nil
				})
				g.release()
			}
			g.finishUnbroken()
		})
	}
}
