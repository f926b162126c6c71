package club_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
)

func TestClubRateLimitsAndTables(t *testing.T) {
	clubCases(t, map[string]func(*testing.T, *apptest.Server){
		"a retry costs nothing":                  clubRetries,
		"guesses and exports run out":            clubGuesses,
		"four members play a game of the season": clubSeats,
	}, "--rate-limit=true")
}

func clubRetries(t *testing.T, server *apptest.Server) {
	ctx, players := t.Context(), apptest.Players(t, server.GRPC, "rex", "rhea")
	rex, rhea := players[0], players[1]
	made := make([]*clubv1.Club, 8)
	create := func(i int, requestID string) error {
		answer, err := rex.Club.CreateClub(ctx, &clubv1.CreateClubRequest{Name: "Again", RequestId: requestID})
		made[i] = answer.GetClub()
		return err
	}
	require.Equal(t, map[string]int{"": 8}, clubAtOnce(8, func(i int) error { return create(i, "once") }))
	club := made[0]
	require.EqualExportedValues(t, slices.Repeat(made[:1], 8), made)
	require.NoError(t, clubErr(rex.Club.DeleteClub(ctx, &clubv1.DeleteClubRequest{ClubId: club.Id})))
	require.NoError(t, create(0, "once"))
	require.NotEqual(t, club.Id, made[0].Id, "a deleted club's id, which opens its games, is never used again")
	club = made[0]
	require.Equal(t, map[string]int{"": 3, "RATE_LIMITED": 2}, clubAtOnce(5, func(i int) error { return create(i, "") }))
	require.NoError(t, create(0, "once"))

	require.Equal(t, map[string]int{"": 8}, clubAtOnce(8, func(int) error { return clubJoin(t, rhea, club) }))
	for range 19 {
		require.NoError(t, clubLeave(t, rhea, club))
		require.NoError(t, clubJoin(t, rhea, club))
	}
	require.NoError(t, clubJoin(t, rhea, club))
	require.NoError(t, clubLeave(t, rhea, club))
	apptest.Refused(t, clubJoin(t, rhea, club), refusal.RateLimited)
}

func clubGuesses(t *testing.T, server *apptest.Server) {
	players := apptest.Players(t, server.GRPC, "gail", "glen")
	gail, glen := players[0], players[1]
	club := clubOf(t, gail)
	for range 5 {
		apptest.Refused(t, clubJoin(t, glen, &clubv1.Club{Code: "00000000"}), refusal.NoSuchClub)
		apptest.Refused(t, clubErr(glen.Club.GetClub(t.Context(), &clubv1.GetClubRequest{Code: "00000000"})), refusal.NoSuchClub)
	}
	// Emptied for good, so that a slow machine cannot refill them.
	export := &clubv1.ExportSeasonRequest{SeasonId: seasonOf(t, gail, club, time.Now(), time.Hour).Id}
	require.NoError(t, clubErr(gail.Club.ExportSeason(t.Context(), export)))
	clubExec(t, clubDB(t, server), `UPDATE club_limits SET full_time = full_time + 86400000 WHERE bucket LIKE 'club_codes:%' OR bucket LIKE 'season_exports:%'`)
	apptest.Refused(t, clubJoin(t, glen, club), refusal.RateLimited)
	apptest.Refused(t, clubErr(gail.Club.ExportSeason(t.Context(), export)), refusal.RateLimited)
}

func clubSeats(t *testing.T, server *apptest.Server) {
	ctx, players := t.Context(), apptest.Players(t, server.GRPC, "host", "north", "east", "south", "west")
	host, four := players[0], players[1:]
	club := clubOf(t, players[:4]...)
	season := seasonOf(t, host, club, time.Now().Add(-time.Hour), 2*time.Hour)
	require.NoError(t, clubErr(host.Club.UpdateClub(ctx, &clubv1.UpdateClubRequest{ClubId: club.Id, Rules: &gamev1.Rules{HandCount: 1}})))
	request := &clubv1.SeatMembersRequest{ClubId: club.Id, UserIds: []string{four[0].ID, four[1].ID, four[2].ID, four[0].ID}, RequestId: "once"}
	apptest.Refused(t, clubErr(host.Club.SeatMembers(ctx, request)), refusal.BadRequest)
	request.UserIds[3] = four[3].ID
	apptest.Refused(t, clubErr(host.Club.SeatMembers(ctx, request)), refusal.NotMember)
	require.NoError(t, clubJoin(t, four[3], club))
	apptest.Refused(t, clubErr(four[0].Club.SeatMembers(ctx, request)), refusal.NotOrganiser)
	seated, err := host.Club.SeatMembers(ctx, request)
	require.NoError(t, err)
	another := &clubv1.SeatMembersRequest{ClubId: club.Id, UserIds: request.UserIds}
	apptest.Refused(t, clubErr(host.Club.SeatMembers(ctx, another)), refusal.MemberBusy)

	clubExec(t, clubDB(t, server), `UPDATE club_limits SET full_time = full_time + 86400000 WHERE bucket LIKE 'club_tables:%'`)
	apptest.Refused(t, clubErr(host.Club.SeatMembers(ctx, another)), refusal.RateLimited)
	again, err := host.Club.SeatMembers(ctx, request)
	require.NoError(t, err)
	require.Equal(t, seated.Table.Id, again.Table.Id)

	result := apptest.Finish(t, seated.Table.Id, four...)[0].Result()
	var standings []*clubv1.SeasonStanding
	apptest.Eventually(t, func() error {
		page, err := host.Club.ListSeasonStandings(ctx, &clubv1.ListSeasonStandingsRequest{SeasonId: season.Id})
		if standings = page.GetStandings(); err == nil && len(standings) != 4 {
			err = fmt.Errorf("the season has %d lines", len(standings))
		}
		return err
	})
	for _, s := range standings {
		played := result.Standings[slices.Index(request.UserIds, s.UserId)]
		require.Equal(t, []int32{played.Place, played.Total}, []int32{s.Place, s.CardPoints})
	}
	require.Len(t, four[0].Game(t, seated.Table.Id).Hands, 1, "it was played by the club's rules")
}
