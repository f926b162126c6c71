package club_test

import (
	"fmt"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
)

func tournamentInClub(f *tournamentFixture) {
	t, all, owner := f.t, f.players(6), f.organiser
	entrants, leaver, outsider := all[:5], all[5], f.players(1)[0]
	founded, err := owner.Club.CreateClub(t.Context(), &clubv1.CreateClubRequest{Name: "Fridays", Rules: &gamev1.Rules{NoPassing: true, HandCount: 1}})
	require.NoError(t, err)
	clubID := founded.GetClub().GetId()
	for _, p := range all {
		_, err := p.Club.JoinClub(t.Context(), &clubv1.JoinClubRequest{Code: founded.GetClub().GetCode()})
		require.NoError(t, err)
	}
	season, err := owner.Club.CreateSeason(t.Context(), &clubv1.CreateSeasonRequest{
		ClubId: clubID, Name: "Winter", StartTime: timestamppb.New(time.Now().Add(-time.Hour)), EndTime: timestamppb.New(time.Now().Add(time.Hour)),
	})
	require.NoError(t, err)
	inSeason := func() int {
		listed, err := owner.Club.ListSeasonStandings(t.Context(), &clubv1.ListSeasonStandingsRequest{SeasonId: season.GetSeason().GetId()})
		require.NoError(t, err)
		return len(listed.GetStandings())
	}
	request := &tournamentv1.CreateTournamentRequest{Name: "Cup", Format: tournamentSwiss, ClubId: clubID}
	_, err = leaver.Tournament.CreateTournament(t.Context(), request)
	apptest.Refused(t, err, refusal.NotOrganiser)
	waiting, err := owner.Tournament.CreateTournament(t.Context(), request)
	require.NoError(t, err)
	require.True(t, waiting.GetTournament().GetRules().GetNoPassing())

	f.create(&tournamentv1.CreateTournamentRequest{ClubId: clubID, Format: tournamentDuplicate, Rounds: 1}, all...)
	apptest.Refused(t, f.join(outsider), refusal.NoSuchTournament)
	apptest.Refused(t, f.cancel(outsider), refusal.NoSuchTournament)
	_, err = outsider.Tournament.ListTournaments(t.Context(), &tournamentv1.ListTournamentsRequest{ClubId: clubID})
	apptest.Refused(t, err, refusal.NoSuchClub)
	require.NotContains(t, tournamentList(t, owner, &tournamentv1.ListTournamentsRequest{}), f.id)
	require.Contains(t, tournamentList(t, leaver, &tournamentv1.ListTournamentsRequest{ClubId: clubID}), f.id)

	next := f.watch(leaver)
	_, err = next()
	require.NoError(t, err)
	_, err = leaver.Club.LeaveClub(t.Context(), &clubv1.LeaveClubRequest{ClubId: clubID})
	require.NoError(t, err)
	_, err = next()
	apptest.Refused(t, err, refusal.NoSuchTournament)
	require.Empty(t, tournamentList(t, leaver, &tournamentv1.ListTournamentsRequest{Own: true}))

	_, err = owner.Club.SetRole(t.Context(), &clubv1.SetRoleRequest{ClubId: clubID, UserId: entrants[0].ID, Role: clubv1.Role_ROLE_ORGANISER})
	require.NoError(t, err)
	f.organiser = entrants[0]
	tableIDs, players := f.startDuplicate(entrants)
	require.Len(t, f.standings(), 5)
	apptest.Finish(t, tableIDs[0], players[0]...)
	f.awaitPlaying(1)
	require.Zero(t, inSeason(), "the round is sealed")
	require.Empty(t, f.tables(owner).GetTables()[0].GetCode())
	apptest.FinishTournament(t, f.id, players[1]...)
	apptest.Eventually(t, func() error {
		if count := inSeason(); count != 5 {
			return fmt.Errorf("the season has %d members", count)
		}
		return nil
	})
	winner := &apptest.Player{ID: f.standings()[0].GetUserId()}
	require.Len(t, f.wins(owner, winner), 1)
	require.Empty(t, f.wins(outsider, winner))

	_, err = owner.Club.DeleteClub(t.Context(), &clubv1.DeleteClubRequest{ClubId: clubID})
	require.NoError(t, err)
	f.awaitRow(`club_tournaments WHERE state = 4 AND id = $1`, waiting.GetTournament().GetId())
}

// awaitRow waits for something that no call shows.
func (f *tournamentFixture) awaitRow(from string, args ...any) {
	f.t.Helper()
	apptest.Eventually(f.t, func() error {
		return f.db.QueryRowContext(f.t.Context(), `SELECT 1 FROM `+from, args...).Scan(new(int))
	})
}
