package club_test

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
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

// set changes the tournament's row, as the passing of time would, and makes its next step due.
func (f *tournamentFixture) set(columns string) {
	f.t.Helper()
	f.exec(`UPDATE club_tournaments SET due_time = 1, `+columns+` WHERE id = $1`, f.id)
}

func (f *tournamentFixture) exec(statement string, args ...any) {
	f.t.Helper()
	_, err := f.db.ExecContext(f.t.Context(), statement, args...)
	require.NoError(f.t, err)
}

func (f *tournamentFixture) skipBreak() {
	f.t.Helper()
	f.awaitBreak()
	f.set(`next_round_time = 1`)
}

func (f *tournamentFixture) checkGamesNow() {
	f.t.Helper()
	f.set(`lease_time = 0`)
}

// decide tells club of a result for a table of the latest round, three times at once. Whoever is not in totals made no
// move, and a bot takes 26. The real game is then cancelled, and its own result comes second.
func (f *tournamentFixture) decide(tableID string, totals map[*apptest.Player]int32) {
	f.t.Helper()
	tables := f.tables(f.organiser).GetTables()
	table := tables[slices.IndexFunc(tables, func(table *tournamentv1.RoundTable) bool { return table.GetTableId() == tableID })]
	hand := &gamev1.HandRecord{HandNumber: 1}
	result := &clusterv1.GameResult{
		TableId: tableID, Players: table.GetPlayers(), Reason: gamev1.EndReason_END_REASON_FINISHED, Hands: []*gamev1.HandRecord{hand},
		EndTime: timestamppb.Now(), Occasion: &gamev1.Occasion{TournamentId: f.id, ClubId: f.get(f.organiser).GetClubId()},
	}
	for _, player := range table.GetPlayers() {
		total, played := int32(26), false
		for p, points := range totals {
			if p.ID == player.GetUserId() {
				total, played = points, true
			}
		}
		result.Standings = append(result.Standings, &gamev1.Standing{Seat: player.GetSeat(), Total: total, Forfeited: !played && player.GetUserId() != ""})
		hand.Scores = append(hand.Scores, &gamev1.Score{Seat: player.GetSeat(), Points: total, Total: total})
		hand.Plays = append(hand.Plays, &gamev1.Play{Seat: player.GetSeat(), ByBot: !played})
	}
	var repeats errgroup.Group
	client := clusterv1.NewClubServiceClient(f.Operator(f.t, "club"))
	for range 3 {
		repeats.Go(func() error {
			_, err := client.CountResult(f.t.Context(), &clusterv1.CountResultRequest{Version: 2, Result: result})
			return err
		})
	}
	require.NoError(f.t, repeats.Wait())
	f.stopGame(tableID)
}

func (f *tournamentFixture) stopGame(tableID string) {
	f.t.Helper()
	_, err := clusterv1.NewTableServiceClient(f.Operator(f.t, "table")).CancelGame(f.t.Context(), &clusterv1.CancelGameRequest{TableId: tableID})
	require.NoError(f.t, err)
}

// decideRound waits for some entrants to be seated, and decides their tables. The earlier in the list, the fewer points.
func (f *tournamentFixture) decideRound(round int32, bestFirst ...*apptest.Player) {
	f.t.Helper()
	totals := map[*apptest.Player]int32{}
	for i, p := range bestFirst {
		totals[p] = int32(i)
	}
	for _, tableID := range slices.Compact(slices.Sorted(slices.Values(f.seats(round, bestFirst...)))) {
		f.decide(tableID, totals)
	}
}
