//go:build linux

package abuse

import (
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/rig"
	"github.com/corazones-online/corazones/services/gateway"
)

var cgroup = flag.String("cgroup", "", "the directory of a memory cgroup in which BenchmarkAbuse runs its servers")

// capped prepares a server with its limits on, and those of a container of 512 MiB.
func capped(r *rig.Rig, args ...string) *rig.Server {
	server := r.Server("server", append(args, "--rate-limit=true")...)
	if *cgroup == "" {
		server.Env = append(server.Env, fmt.Sprint("GOMEMLIMIT=", gateway.MemoryLimit(512<<20)))
		return server
	}
	join := []string{"-c", `echo $$ > "$0" && exec "$@"`, filepath.Join(*cgroup, "cgroup.procs"), r.Binary()}
	inside := r.Process("server", "sh", append(join, server.Args...)...)
	inside.Ready, server.Process = server.Ready, inside
	return server
}

func TestEachAbuseMeetsItsLimitAndLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	server := capped(r)
	server.Start()
	metric := func(series string) float64 {
		page, err := server.Get("/metrics")
		require.NoError(t, err)
		return sum(page, series)
	}
	a := newAttack(t, server, 1)
	for _, abuse := range abuses {
		before := metric(hits(abuse.limit))
		require.NoError(t, a.run(abuse))
		r.Await(abuse.name+" to meet "+abuse.limit, func() error {
			return unless(abuse.limit == "" || metric(hits(abuse.limit)) > before)
		})
		a.end()
		r.Await("the end of "+abuse.name, func() error { return unless(metric(usage("")) == 0) })
	}
}

func TestPlayersAtTheAbusersAddressFinishTheirGames(t *testing.T) {
	t.Parallel()
	server := capped(rig.New(t))
	server.Start()
	newAttack(t, server, 1).besideAGame(seatPlayers(t, server), abuses...)
}

func unless(done bool) error {
	if done {
		return nil
	}
	return errors.New("it has not happened")
}

// BenchmarkAbuse is the server's peak resident memory under each abuse at full size, and under all at once.
func BenchmarkAbuse(b *testing.B) {
	run := func(name string, abuses ...abuse) {
		accounts := 0
		if slices.ContainsFunc(abuses, func(a abuse) bool { return strings.HasPrefix(a.limit, "user_") }) {
			accounts = 36 // with the players, all that one address may register at once
		}
		for _, from := range []string{"one address", "many addresses"} {
			b.Run(name+"/"+from, func(b *testing.B) {
				server := capped(rig.New(b), "--weak-password-hashes=false")
				server.Start()
				players, a := seatPlayers(b, server), newAttack(b, server, accounts)
				a.full, a.spread = true, from == "many addresses"
				for b.Loop() {
					a.besideAGame(players, abuses...)
				}
				_, peak := server.Memory()
				b.ReportMetric(peak/(1<<20), "peak-MiB")
				require.Less(b, peak/(1<<20), 300.0)
			})
		}
	}
	run("nothing")
	for _, abuse := range abuses {
		run(abuse.name, abuse)
	}
	run("all at once", abuses...)
}
