//go:build linux

package chaos

import (
	"context"
	"math/rand/v2"
	"path"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/corazones-online/corazones/internal/testkit/rig"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
)

func TestTournamentsSurviveFaults(t *testing.T) {
	t.Parallel()
	if !*rig.Long {
		newCircuit(t, (*rig.Rig).Replicated, 5, *seed).endure(killAsAGameEnds("club", "lobby", "table"), failOverAsAGameEnds, emptyRedis)
		return
	}
	for i, form := range []struct {
		name     string
		start    func(*rig.Rig, rig.RedisOptions) *rig.Redis
		failover circuitFault
	}{
		{"replicated", (*rig.Rig).Replicated, failOverAsAGameEnds},
		{"sentinel", (*rig.Rig).Sentinel, asAGameEnds(primaryDeath)},
		{"cluster", (*rig.Rig).Cluster, asAGameEnds(primaryDeath)},
	} {
		t.Run(form.name, func(t *testing.T) {
			t.Parallel()
			c := newCircuit(t, form.start, 10, 4**seed+uint64(i))
			ofRoles := []circuitFault{killAsAGameEnds("club", "lobby", "table"), killEveryClub}
			for _, role := range []string{"club", "lobby", "table"} {
				ofRoles = append(ofRoles, killAsAGameEnds(role), killAsAGameEnds(role),
					asAGameEnds(fault{"pause " + role, func(w *world) { w.pause(pick(w, w.roles[role])) }}))
			}
			ofAll := slices.Concat(ofRoles, slices.Repeat([]circuitFault{form.failover}, 4), []circuitFault{emptyRedis, emptyRedis, loseOneLog})
			// The roles fail by themselves first, since a failure of Redis excuses a missed round for a while.
			for _, faults := range [][]circuitFault{ofRoles, ofAll} {
				c.random.Shuffle(len(faults), func(i, j int) { faults[i], faults[j] = faults[j], faults[i] })
			}
			c.endure(slices.Concat(ofRoles, ofAll)...)
		})
	}
}

// circuit is a world with club in it, where one series of tournaments for each format is played.
type circuit struct {
	*world
	series []*series
	// The tables reach each club replica through a proxy.
	toClub []*rig.Proxy

	calm atomic.Bool
	// An entrant sends on these only if a fault is waiting. One who has sent their table holds their move until released.
	gameEnded, released chan struct{}
	aboutToMove         chan string
	// lost says when Redis was made to lose a table's game.
	lost map[string]time.Time
	// stopped is closed once a series has failed.
	stopped <-chan struct{}
}

func newCircuit(t *testing.T, form func(*rig.Rig, rig.RedisOptions) *rig.Redis, entrants int, seed uint64) *circuit {
	r := rig.New(t)
	w := &world{run: &run{}, t: t, rig: r, random: rand.New(rand.NewPCG(seed, 0)), long: *rig.Long}
	c := &circuit{world: w, lost: map[string]time.Time{}, gameEnded: make(chan struct{}), released: make(chan struct{}), aboutToMove: make(chan string)}
	w.redis, w.postgres = form(r, rig.RedisOptions{}), r.PostgresPair()
	w.roles = r.Plan(2, "--redis="+w.redis.URL, "--database="+w.postgres.URL)
	for _, role := range []string{"account", "rating", "gateway"} {
		w.roles[role] = w.roles[role][:1] // no fault strikes these
	}
	for _, s := range w.roles["club"] {
		c.toClub = append(c.toClub, r.Proxy(s.Cluster))
	}
	for _, s := range w.roles["table"] {
		s.Args = append(s.Args, "--club-addr="+c.toClub[0].Addr+","+c.toClub[1].Addr)
	}
	w.roles.Start()
	for _, format := range []tournamentv1.Format{swiss, knockout, duplicate} {
		c.series = append(c.series, newSeries(c, format, entrants))
	}
	return c
}

// endure has tournaments played until the faults are over, and then checks each.
func (c *circuit) endure(faults ...circuitFault) {
	ctx, cancel := context.WithCancel(c.t.Context())
	playing, ctx := errgroup.WithContext(ctx)
	defer func() {
		cancel()
		_ = playing.Wait()
	}()
	// The first Swiss result to come this way is counted, and then sent again.
	c.toClub[0].LoseReply(c.series[0].userIDs[0])
	c.toClub[1].LoseReply(c.series[0].userIDs[0])
	c.stopped = ctx.Done()
	for _, s := range c.series {
		playing.Go(func() error { return s.play(ctx) })
	}
	for _, f := range faults {
		if ctx.Err() == nil {
			f.strike(c)
			c.t.Logf("%s %s: %s", time.Now().Format("15:04:05.000"), path.Base(c.t.Name()), f.name)
		}
		for _, s := range c.roles.All() {
			s.WaitReady()
		}
	}
	c.calm.Store(true)
	require.NoError(c.t, playing.Wait())

	var all tally
	for _, s := range c.series {
		for _, tournament := range s.finished {
			all.add(c.readTournament(s, tournament), c)
		}
	}
	c.t.Logf("%d tournaments and %d games through %d faults; %d Redis failures left %d games void, %d without their record, and %d seats to a bot",
		all.tournaments, all.games, len(faults), len(c.failures), all.void, all.unrecorded, all.displaced)
}
