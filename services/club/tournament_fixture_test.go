package club_test

import (
	"cmp"
	"fmt"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
)

const (
	tournamentSwiss     = tournamentv1.Format_FORMAT_SWISS
	tournamentKnockout  = tournamentv1.Format_FORMAT_KNOCKOUT
	tournamentDuplicate = tournamentv1.Format_FORMAT_DUPLICATE
)

// tournamentNames numbers the users of the tests, which share their servers.
var tournamentNames atomic.Int64

// tournamentFixture is one test's tournament on a server.
type tournamentFixture struct {
	t *testing.T
	*apptest.Server
	db        *sqlstore.DB
	organiser *apptest.Player
	id        string
}

func tournamentDatabase(t *testing.T, s *apptest.Server) (db *sqlstore.DB) {
	var err error
	if s.Config.Database == "" {
		db, err = sqlstore.OpenSQLite(t.Context(), filepath.Join(s.Config.Cluster.DataDir, "corazones.db"))
	} else {
		db, err = sqlstore.OpenPostgres(t.Context(), s.Config.Database, 1)
	}
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, db.Close()) })
	return db
}

func newTournamentFixture(t *testing.T, s *apptest.Server, db *sqlstore.DB) *tournamentFixture {
	f := &tournamentFixture{t: t, Server: s, db: db}
	f.organiser = f.players(1)[0]
	return f
}

func (f *tournamentFixture) players(count int) (players []*apptest.Player) {
	for range count {
		players = append(players, apptest.Register(f.t, f.GRPC, fmt.Sprint("player", tournamentNames.Add(1))))
	}
	return players
}

// create makes a tournament of one-hand games, in which no clock runs out unless the request says so.
func (f *tournamentFixture) create(request *tournamentv1.CreateTournamentRequest, entrants ...*apptest.Player) *tournamentv1.Tournament {
	f.t.Helper()
	request.Name, request.Format = cmp.Or(request.Name, "Spring Open"), cmp.Or(request.Format, tournamentSwiss)
	request.Rules = cmp.Or(request.Rules, &gamev1.Rules{HandCount: 1})
	request.TurnTime, request.BreakTime = durationpb.New(5*time.Minute), cmp.Or(request.BreakTime, durationpb.New(time.Hour))
	made, err := f.organiser.Tournament.CreateTournament(f.t.Context(), request)
	require.NoError(f.t, err)
	f.id = made.GetTournament().GetId()
	for _, p := range entrants {
		require.NoError(f.t, f.join(p))
	}
	return made.GetTournament()
}

func (f *tournamentFixture) join(p *apptest.Player, cut ...byte) error {
	_, err := p.Tournament.JoinTournament(f.t.Context(), &tournamentv1.JoinTournamentRequest{TournamentId: f.id, Cut: cut})
	return err
}

func (f *tournamentFixture) withdraw(p *apptest.Player) error {
	_, err := p.Tournament.Withdraw(f.t.Context(), &tournamentv1.WithdrawRequest{TournamentId: f.id})
	return err
}

func (f *tournamentFixture) start(p *apptest.Player) error {
	_, err := p.Tournament.StartTournament(f.t.Context(), &tournamentv1.StartTournamentRequest{TournamentId: f.id})
	return err
}

func (f *tournamentFixture) end(p *apptest.Player) error {
	_, err := p.Tournament.EndTournament(f.t.Context(), &tournamentv1.EndTournamentRequest{TournamentId: f.id})
	return err
}

func (f *tournamentFixture) cancel(p *apptest.Player) error {
	_, err := p.Tournament.CancelTournament(f.t.Context(), &tournamentv1.CancelTournamentRequest{TournamentId: f.id})
	return err
}

func (f *tournamentFixture) remove(p, entrant *apptest.Player) error {
	_, err := p.Tournament.RemoveEntrant(f.t.Context(), &tournamentv1.RemoveEntrantRequest{TournamentId: f.id, UserId: entrant.ID})
	return err
}

func (f *tournamentFixture) await(p *apptest.Player, wanted func(*tournamentv1.Tournament) bool) *tournamentv1.Tournament {
	f.t.Helper()
	found, err := p.AwaitTournament(f.t.Context(), f.id, wanted)
	require.NoError(f.t, err)
	return found
}

func (f *tournamentFixture) get(p *apptest.Player) *tournamentv1.Tournament {
	f.t.Helper()
	return f.await(p, func(*tournamentv1.Tournament) bool { return true })
}

func (f *tournamentFixture) awaitBreak() {
	f.t.Helper()
	f.await(f.organiser, func(t *tournamentv1.Tournament) bool { return t.GetNextRoundTime() != nil })
}

func (f *tournamentFixture) awaitEnd() *tournamentv1.Tournament {
	f.t.Helper()
	return f.await(f.organiser, func(t *tournamentv1.Tournament) bool { return t.GetEndTime() != nil })
}

// seats waits until some entrants are seated in a round, and returns the table of each.
func (f *tournamentFixture) seats(round int32, entrants ...*apptest.Player) (tableIDs []string) {
	f.t.Helper()
	for _, p := range entrants {
		seated := f.await(p, func(t *tournamentv1.Tournament) bool { return t.GetRound() == round && t.GetOwnTableId() != "" })
		tableIDs = append(tableIDs, seated.GetOwnTableId())
	}
	return tableIDs
}

func (f *tournamentFixture) tables(p *apptest.Player) *tournamentv1.ListRoundTablesResponse {
	f.t.Helper()
	listed, err := p.Tournament.ListRoundTables(f.t.Context(), &tournamentv1.ListRoundTablesRequest{TournamentId: f.id})
	require.NoError(f.t, err)
	return listed
}

// standings reads them two to a page.
func (f *tournamentFixture) standings() (all []*tournamentv1.Standing) {
	f.t.Helper()
	for request := (&tournamentv1.ListStandingsRequest{TournamentId: f.id, PageSize: 2}); ; {
		page, err := f.organiser.Tournament.ListStandings(f.t.Context(), request)
		require.NoError(f.t, err)
		all = append(all, page.GetStandings()...)
		if request.PageToken = page.GetNextPageToken(); request.PageToken == "" {
			return all
		}
	}
}

// line is somebody's own line in the standings, as its place, score and rounds played.
func (f *tournamentFixture) line(p *apptest.Player) [3]float64 {
	f.t.Helper()
	page, err := p.Tournament.ListStandings(f.t.Context(), &tournamentv1.ListStandingsRequest{TournamentId: f.id, PageSize: 1})
	require.NoError(f.t, err)
	return [3]float64{float64(page.GetOwn().GetPlace()), page.GetOwn().GetScore(), float64(page.GetOwn().GetRoundsPlayed())}
}

func (f *tournamentFixture) wins(viewer, winner *apptest.Player) []*tournamentv1.Win {
	f.t.Helper()
	listed, err := viewer.Tournament.ListWins(f.t.Context(), &tournamentv1.ListWinsRequest{UserId: winner.ID})
	require.NoError(f.t, err)
	return listed.GetWins()
}
