package stored_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/tools/verify"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
)

// Five members of a club have a season with one game in it. They are in the first round of a duplicate tournament, in
// which one table has finished and the other has not. The first of them has played a daily deal.
var leagueNames = []string{"owner", "Begoña", "Νίκος", "dummy", "fifth"}

// league is the part of a note about what club keeps.
type league struct {
	Club, Code, Season, Tournament string
	SeasonCSV                      string
	Commitments                    [][]byte
	SealedTable                    string
	DailyDate, DailyTable          string
	DailyTotal                     int32
}

func populateLeague(t *testing.T, server *apptest.Server) *league {
	ctx, players := t.Context(), apptest.Players(t, server.GRPC, leagueNames...)
	owner := players[0]
	made, err := owner.Club.CreateClub(ctx, &clubv1.CreateClubRequest{Name: "Los jueves", Rules: &gamev1.Rules{HandCount: 1}})
	require.NoError(t, err)
	known := &league{Club: made.GetClub().GetId(), Code: made.GetClub().GetCode()}
	for _, p := range players[1:] {
		_, err := p.Club.JoinClub(ctx, &clubv1.JoinClubRequest{Code: known.Code})
		require.NoError(t, err)
	}
	known.playDaily(t, owner)
	known.playSeason(t, players[:4])
	known.startTournament(t, players)
	return known
}

func (known *league) playDaily(t *testing.T, p *apptest.Player) {
	seated, err := p.Tournament.PlayDaily(t.Context(), &tournamentv1.PlayDailyRequest{})
	require.NoError(t, err)
	known.DailyTable = seated.GetTableId()
	apptest.Finish(t, known.DailyTable, p)
	known.DailyDate = p.Game(t, known.DailyTable).GetOccasion().GetDailyDate()
	apptest.Eventually(t, func() error {
		day, err := p.Tournament.GetDaily(t.Context(), &tournamentv1.GetDailyRequest{Date: known.DailyDate})
		if known.DailyTotal = day.GetOwnResult().GetTotal(); day.GetOwnResult() == nil {
			return errors.Join(err, errors.New("club has yet to count the daily game"))
		}
		return nil
	})
}

func (known *league) playSeason(t *testing.T, players []*apptest.Player) {
	ctx, owner := t.Context(), players[0]
	made, err := owner.Club.CreateSeason(ctx, &clubv1.CreateSeasonRequest{
		ClubId: known.Club, Name: "Invierno", StartTime: timestamppb.New(time.Now().Add(-time.Hour)), EndTime: timestamppb.New(time.Now().AddDate(0, 3, 0)),
	})
	require.NoError(t, err)
	known.Season = made.GetSeason().GetId()
	apptest.Finish(t, apptest.Sit(t, &lobbyv1.OpenTableRequest{RoomId: known.Club}, players...), players...)
	apptest.Eventually(t, func() error {
		if table, err := owner.Club.ListSeasonStandings(ctx, &clubv1.ListSeasonStandingsRequest{SeasonId: known.Season}); len(table.GetStandings()) < len(players) {
			return errors.Join(err, errors.New("club has yet to count the game"))
		}
		return nil
	})
	known.SeasonCSV = known.seasonCSV(t, owner)
}

func (known *league) seasonCSV(t *testing.T, p *apptest.Player) string {
	file, err := p.Club.ExportSeason(t.Context(), &clubv1.ExportSeasonRequest{SeasonId: known.Season})
	require.NoError(t, err)
	return file.GetCsv()
}

func (known *league) startTournament(t *testing.T, players []*apptest.Player) {
	ctx, owner := t.Context(), players[0]
	made, err := owner.Tournament.CreateTournament(ctx, &tournamentv1.CreateTournamentRequest{
		Name: "La copa", Format: tournamentv1.Format_FORMAT_DUPLICATE, Rounds: 2, ClubId: known.Club,
		TurnTime: durationpb.New(5 * time.Minute), BreakTime: durationpb.New(0),
	})
	require.NoError(t, err)
	known.Tournament, known.Commitments = made.GetTournament().GetId(), made.GetTournament().GetCommitments()
	for _, p := range players {
		_, err := p.Tournament.JoinTournament(ctx, &tournamentv1.JoinTournamentRequest{TournamentId: known.Tournament, Cut: []byte(p.Name)})
		require.NoError(t, err)
	}
	_, err = owner.Tournament.StartTournament(ctx, &tournamentv1.StartTournamentRequest{TournamentId: known.Tournament})
	require.NoError(t, err)

	tables := known.seats(t, players)
	known.SealedTable = tables[owner]
	apptest.Finish(t, known.SealedTable, slices.DeleteFunc(slices.Clone(players), func(p *apptest.Player) bool { return tables[p] != known.SealedTable })...)
	others := slices.DeleteFunc(slices.Clone(players), func(p *apptest.Player) bool { return tables[p] == known.SealedTable })
	apptest.PlayToHand(t, 1, tables[others[0]], others...)
	_, err = owner.AwaitTournament(ctx, known.Tournament, func(seen *tournamentv1.Tournament) bool { return seen.GetPlayingCount() == 1 })
	require.NoError(t, err)
}

// seats returns each player's table in the round in play.
func (known *league) seats(t *testing.T, players []*apptest.Player) map[*apptest.Player]string {
	tables := map[*apptest.Player]string{}
	for _, p := range players {
		seen, err := p.AwaitTournament(t.Context(), known.Tournament, func(seen *tournamentv1.Tournament) bool { return seen.GetOwnTableId() != "" })
		require.NoError(t, err)
		tables[p] = seen.GetOwnTableId()
	}
	return tables
}

func (known *league) goOn(t *testing.T, server *apptest.Server) {
	ctx, players := t.Context(), logIn(t, server, leagueNames)
	owner := players[0]

	found, err := owner.Club.GetClub(ctx, &clubv1.GetClubRequest{Code: known.Code})
	require.NoError(t, err)
	club := found.GetClub()
	require.Equal(t, []any{known.Club, "Los jueves", int32(5), clubv1.Role_ROLE_OWNER, int32(1)},
		[]any{club.GetId(), club.GetName(), club.GetMemberCount(), club.GetOwnRole(), club.GetRules().GetHandCount()})
	require.Equal(t, known.SeasonCSV, known.seasonCSV(t, owner))

	day, err := owner.Tournament.GetDaily(ctx, &tournamentv1.GetDailyRequest{Date: known.DailyDate})
	require.NoError(t, err)
	require.Equal(t, []any{known.DailyTable, known.DailyTotal}, []any{day.GetOwnResult().GetTableId(), day.GetOwnResult().GetTotal()})
	require.Equal(t, day.GetCommitment(), owner.Game(t, known.DailyTable).GetCommitment())

	_, err = owner.Rating.GetGame(ctx, &ratingv1.GetGameRequest{TableId: known.SealedTable})
	apptest.Refused(t, err, refusal.NoSuchGame)
	apptest.FinishTournament(t, known.Tournament, players...)
	for i, commitment := range known.Commitments {
		round, err := owner.Tournament.GetRound(ctx, &tournamentv1.GetRoundRequest{TournamentId: known.Tournament, Round: int32(i + 1)})
		require.NoError(t, err)
		require.Equal(t, commitment, round.GetRound().GetCommitment())
		require.Len(t, round.GetRound().GetCuts(), len(players))
		require.NoError(t, verify.CheckRound(round.GetRound()))
		if i == 0 {
			require.NoError(t, verify.CheckGameOfRound(owner.Game(t, known.SealedTable), round.GetRound()))
		}
	}
	standings, err := owner.Tournament.ListStandings(ctx, &tournamentv1.ListStandingsRequest{TournamentId: known.Tournament})
	require.NoError(t, err)
	require.Len(t, standings.GetStandings(), len(players))
	for _, standing := range standings.GetStandings() {
		require.EqualValues(t, 2, standing.GetRoundsPlayed(), standing.GetName())
	}
}
