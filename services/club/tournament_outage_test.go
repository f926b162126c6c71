package club_test

import (
	"cmp"
	"fmt"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
)

// breakTable fails every query of another role's SQL table, until it is mended.
func (f *tournamentFixture) breakTable(name string) (mend func()) {
	f.exec(`ALTER TABLE ` + name + ` RENAME TO broken_` + name)
	return func() { f.exec(`ALTER TABLE broken_` + name + ` RENAME TO ` + name) }
}

func (f *tournamentFixture) awaitMetric(line string) {
	f.t.Helper()
	apptest.Eventually(f.t, func() error {
		if !regexp.MustCompile(`(?m)^` + line).MatchString(f.Metrics(f.t)) {
			return fmt.Errorf("no metric matches %s", line)
		}
		return nil
	})
}

func (f *tournamentFixture) stopNewGames(stopped bool) {
	f.t.Helper()
	_, err := clusterv1.NewLobbyServiceClient(f.Operator(f.t, "lobby")).SetNewGames(f.t.Context(), &clusterv1.SetNewGamesRequest{Stopped: stopped})
	require.NoError(f.t, err)
}

func TestTournamentsOutlastTheOtherRolesFailures(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, s *apptest.Server) {
		f := newTournamentFixture(t, s, tournamentDatabase(t, s))
		all := f.players(5)
		f.create(&tournamentv1.CreateTournamentRequest{Format: tournamentDuplicate, Rounds: 3}, all...)
		mendRatings, mendGames := f.breakTable("rating_players"), f.breakTable("rating_games")
		f.stopNewGames(true)
		require.NoError(t, f.start(f.organiser))
		f.awaitRow(`club_tournaments WHERE lease_time > 0`)
		require.Empty(t, f.get(all[0]).GetOwnTableId())
		f.stopNewGames(false)
		tableIDs, _ := f.startDuplicate(all)
		f.stopGame(tableIDs[0])
		f.stopGame(tableIDs[1])
		f.awaitBreak()
		require.Equal(t, [3]float64{1, 50, 0}, f.line(all[0]))

		// The next round finds lobby refusing for an hour.
		f.stopNewGames(true)
		f.skipBreak()
		f.awaitPlaying(2)
		f.awaitMetric(`corazones_tournament_overdue_seconds (0\.|[1-9])`)
		f.awaitMetric(`corazones_tournament_results_waiting 2$`)
		f.awaitMetric(`corazones_tournaments{state="running"} 1$`)
		f.exec(`UPDATE club_round_tables SET give_up_time = 1`)
		f.awaitBreak()
		f.awaitMetric(`corazones_tournament_void_games_total 4$`)
		f.stopNewGames(false)

		mendRatings()
		mendGames()
		f.exec(`UPDATE club_held_results SET due_time = 1`)
		all[0].Game(t, tableIDs[0])
		f.awaitRow(`club_tournaments WHERE NOT EXISTS (SELECT 1 FROM club_held_results)`)

		f.breakTable("users")
		f.stopNewGames(true)
		f.skipBreak()
		f.awaitPlaying(2)
		require.Equal(t, tournamentv1.EntryState_ENTRY_STATE_ACTIVE, f.get(all[0]).GetOwnState())
		round, err := proto.Marshal(&tournamentv1.Round{TournamentId: f.id, Number: 3, StartTime: timestamppb.New(time.Now().Add(-time.Minute)), Seed: make([]byte, 32)})
		require.NoError(t, err)
		f.exec(`UPDATE club_rounds SET round = $1 WHERE number = 3`, round) // it has waited long enough for names
		f.stopNewGames(false)
		f.seats(3, all...)
	})
}

func TestTournamentsAreRateLimited(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t, "--rate-limit")
	f := newTournamentFixture(t, s, nil)
	f.create(&tournamentv1.CreateTournamentRequest{})
	for _, call := range []func() error{
		func() error { return cmp.Or(f.join(f.organiser), f.withdraw(f.organiser)) },
		func() error {
			_, err := f.organiser.Tournament.ExportStandings(t.Context(), &tournamentv1.ExportStandingsRequest{TournamentId: f.id})
			return err
		},
		func() error {
			_, err := f.organiser.Tournament.UpdateTournament(t.Context(), &tournamentv1.UpdateTournamentRequest{TournamentId: f.id})
			return err
		},
		func() error {
			require.NoError(t, f.cancel(f.organiser))
			made, err := f.organiser.Tournament.CreateTournament(t.Context(), &tournamentv1.CreateTournamentRequest{Name: "Open", Format: tournamentSwiss})
			f.id = made.GetTournament().GetId()
			return err
		},
	} {
		err := call()
		require.NoError(t, err)
		for tries := 0; err == nil && tries < 100; tries++ {
			err = call()
		}
		apptest.Refused(t, err, refusal.RateLimited)
	}
}
