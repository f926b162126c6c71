//go:build linux

package bench

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/rig"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
	"github.com/corazones-online/corazones/pkg/client"
)

const (
	fewEntrants, manyEntrants = 100, 1000
	pageReads                 = 100
)

// BenchmarkTournament is how soon a round is seated, how long a page of standings takes, and what an entrant costs.
func BenchmarkTournament(b *testing.B) {
	r := rig.New(b)
	redis, postgres := r.Redis(rig.RedisOptions{}), r.Postgres()
	postgres.Kill()
	postgres.Args = append(postgres.Args, "-c", "fsync=on") // results are counted one after another, so commits matter
	postgres.Start()
	v := venue{redis.Nodes[0], postgres, r.Deploy(1, "--redis="+redis.URL, "--database="+postgres.URL, "--database-connections=10")}
	users := make([]*client.Client, 1+manyEntrants)
	for i := range users {
		user, err := client.Dial(v.roles["gateway"][0].GRPC)
		require.NoError(b, err)
		b.Cleanup(func() { _ = user.Close() })
		_, err = user.Register(b.Context(), fmt.Sprint("user-", i), apptest.Password)
		require.NoError(b, err)
		users[i] = user
	}
	organiser, entrants := users[0], users[1:]

	for _, format := range []tournamentv1.Format{tournamentv1.Format_FORMAT_SWISS, tournamentv1.Format_FORMAT_DUPLICATE} {
		b.Run(strings.ToLower(strings.TrimPrefix(format.String(), "FORMAT_")), func(b *testing.B) {
			enter(b, format, organiser, entrants[:8]).play(b) // opens the connections between the roles
			var few map[string]float64
			for _, size := range []int{fewEntrants, manyEntrants} {
				b.Run(fmt.Sprint("entrants=", size), func(b *testing.B) {
					costs := v.measure(b, enter(b, format, organiser, entrants[:size]))
					for unit, cost := range costs {
						if b.ReportMetric(cost, unit+"/entrant"); few != nil {
							b.ReportMetric(cost/few[unit], unit+"-ratio")
						}
					}
					few = costs
				})
			}
		})
	}
}

// venue is a process for each role, and their stores.
type venue struct {
	redis    *rig.RedisNode
	postgres *rig.Postgres
	roles    rig.Deployment
}

// measure plays a tournament, reports its times, and returns what each entrant has cost in each round.
func (v venue) measure(b *testing.B, t *tournament) map[string]float64 {
	resting := v.usage(b)
	time.Sleep(counted / 2)
	before := v.usage(b)
	seated := t.play(b)
	after := v.usage(b)
	for i, took := range seated {
		b.ReportMetric(took.Seconds(), fmt.Sprintf("round-%d-seated-s", i+1))
	}
	first, last := pageTimes(b, t)
	b.ReportMetric(first.Seconds()*1000, "first-page-ms")
	b.ReportMetric(last.Seconds()*1000, "last-page-ms")
	b.ReportMetric(0, "ns/op")

	// What the processes use at rest is left out, since it would make a small tournament look dear.
	costs := map[string]float64{}
	rests := (after["wall-ms"] - before["wall-ms"]) / (before["wall-ms"] - resting["wall-ms"])
	for unit := range after {
		if costs[unit] = after[unit] - before[unit]; unit != "wall-ms" {
			costs[unit] -= rests * (before[unit] - resting[unit])
		}
		costs[unit] /= float64(rounds * len(t.entrants))
	}
	return costs
}

// usage is what has been used so far, by unit.
func (v venue) usage(b *testing.B) map[string]float64 {
	commands, err := strconv.ParseFloat(v.redis.Client.InfoMap(b.Context(), "stats").Item("Stats", "total_commands_processed"), 64)
	require.NoError(b, err)
	database := v.postgres.CPU()
	all := database + v.redis.CPU()
	for _, s := range v.roles.All() {
		all += s.CPU()
	}
	return map[string]float64{
		"wall-ms": float64(time.Now().UnixMilli()), "all-ms": all.Seconds() * 1000, "club-ms": v.roles["club"][0].CPU().Seconds() * 1000,
		"postgres-ms": database.Seconds() * 1000, "redis-commands": commands,
	}
}

// pageTimes returns the median times of the first page of standings and of the last, as an entrant reads them.
func pageTimes(b *testing.B, t *tournament) (first, last time.Duration) {
	read := func(token string) *tournamentv1.ListStandingsResponse {
		page, err := t.entrants[0].Tournament.ListStandings(b.Context(), &tournamentv1.ListStandingsRequest{TournamentId: t.id, PageToken: token})
		require.NoError(b, err)
		return page
	}
	var tokens []string
	var played int32
	for token := ""; token != "" || tokens == nil; {
		page := read(token)
		for _, standing := range page.GetStandings() {
			played += standing.GetRoundsPlayed()
		}
		tokens, token = append(tokens, token), page.GetNextPageToken()
	}
	require.EqualValues(b, rounds*len(t.entrants), played, "every entrant has played every round")

	median := func(token string) time.Duration {
		times := make([]time.Duration, pageReads)
		for i := range times {
			start := time.Now()
			read(token)
			times[i] = time.Since(start)
		}
		slices.Sort(times)
		return times[pageReads/2]
	}
	return median(tokens[0]), median(tokens[len(tokens)-1])
}
