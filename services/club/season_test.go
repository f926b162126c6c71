package club_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/timestamppb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
)

func TestSeasons(t *testing.T) {
	clubCases(t, map[string]func(*testing.T, *apptest.Server){
		"games count once, between the dates": seasonCounts,
		"only members at the start count":     seasonMembership,
		"bad dates, outsiders and the bound":  seasonRefusals,
	})
}

func seasonOf(t testing.TB, p *apptest.Player, club *clubv1.Club, start time.Time, length time.Duration) *clubv1.Season {
	t.Helper()
	made, err := p.Club.CreateSeason(t.Context(), &clubv1.CreateSeasonRequest{
		ClubId: club.Id, Name: "Winter", StartTime: timestamppb.New(start), EndTime: timestamppb.New(start.Add(length)),
	})
	require.NoError(t, err)
	return made.Season
}

// seasonGame is a finished game in which each seat has 5 points more than the one before. Bots fill it.
func seasonGame(club *clubv1.Club, start, end time.Time, players ...*apptest.Player) *clusterv1.CountResultRequest {
	result := &clusterv1.GameResult{
		TableId: ids.New(), Occasion: &gamev1.Occasion{ClubId: club.GetId()}, Reason: gamev1.EndReason_END_REASON_FINISHED,
		StartTime: timestamppb.New(start), EndTime: timestamppb.New(end),
	}
	for at := range 4 {
		player := &gamev1.Player{Seat: gamev1.Seat(at + 1)}
		if at < len(players) {
			player.UserId = players[at].ID
		}
		result.Players, result.Standings = append(result.Players, player), append(result.Standings, &gamev1.Standing{Total: int32(5 * at)})
	}
	return &clusterv1.CountResultRequest{Version: 2, Result: result}
}

// seasonTable reads standings one at a time, as "place name score games wins card_points".
func seasonTable(t testing.TB, p *apptest.Player, season *clubv1.Season) (lines []string) {
	t.Helper()
	for request := (&clubv1.ListSeasonStandingsRequest{SeasonId: season.Id, PageSize: 1}); ; {
		page, err := p.Club.ListSeasonStandings(t.Context(), request)
		require.NoError(t, err)
		for _, s := range page.Standings {
			lines = append(lines, fmt.Sprintf("%d %s %v %d %d %d", s.Place, s.Name, s.Score, s.Games, s.Wins, s.CardPoints))
		}
		if request.PageToken = page.NextPageToken; request.PageToken == "" {
			return lines
		}
	}
}

func seasonCounts(t *testing.T, server *apptest.Server) {
	ctx, players, cluster := t.Context(), apptest.Players(t, server.GRPC, "ana", "007", "cat"), clusterv1.NewClubServiceClient(server.Operator(t, "club"))
	ana, bond, cat := players[0], players[1], players[2]
	club, now := clubOf(t, players...), time.Now()
	early := seasonOf(t, ana, club, now, time.Hour)
	tie := seasonGame(club, now, now, cat, bond, ana)
	tie.Result.Standings[2].Total = 5
	games := []*clusterv1.CountResultRequest{
		seasonGame(club, now, now.Add(time.Minute), ana, bond, cat), tie, seasonGame(club, now, now.Add(time.Hour), bond, ana),
		seasonGame(nil, now, now, ana, bond), seasonGame(&clubv1.Club{Id: ids.New()}, now, now, ana, bond),
	}
	require.Equal(t, map[string]int{"": 15}, clubAtOnce(15, func(i int) error { return clubErr(cluster.CountResult(ctx, games[i/3])) }))
	want := []string{"1 ana 2.5 2 1 5", "2 cat 2 2 1 10", "3 007 1.5 2 0 10"}
	require.Equal(t, want, seasonTable(t, cat, early))
	late := seasonOf(t, ana, club, now, time.Hour)
	require.Equal(t, want, seasonTable(t, cat, late), "a season counts the games already played")

	require.NoError(t, clubErr(ana.Club.UpdateSeason(ctx, &clubv1.UpdateSeasonRequest{SeasonId: late.Id, EndTime: timestamppb.New(now.Add(2 * time.Hour))})))
	file, err := cat.Club.ExportSeason(ctx, &clubv1.ExportSeasonRequest{SeasonId: late.Id})
	require.NoError(t, err)
	lines := strings.Split(file.Csv, "\r\n")
	require.Equal(t, "\uFEFFplace,name,score,games,wins,card_points,half_points,program,user_id", lines[0])
	require.ElementsMatch(t, []string{"1,ana,2.5,3,1,10,5,false," + ana.ID, "1,'007,2.5,3,1,10,5,false," + bond.ID}, lines[1:3])
	require.Equal(t, []string{"3,cat,2,2,1,10,4,false," + cat.ID, ""}, lines[3:])
	require.ElementsMatch(t, []string{"1 ana 2.5 3 1 10", "1 007 2.5 3 1 10", "3 cat 2 2 1 10"}, seasonTable(t, cat, late), "a page may end within a tie")

	require.NoError(t, clubLeave(t, cat, club))
	require.Equal(t, want, seasonTable(t, ana, early))
	clubDeleteAccount(t, cat)
	require.Equal(t, []string{"1 ana 2.5 2 1 5", "2 007 1.5 2 0 10"}, seasonTable(t, ana, early))
	require.NoError(t, clubRemove(t, ana, club, bond, false))
	require.Equal(t, want[:1], seasonTable(t, ana, early))
}

func seasonMembership(t *testing.T, server *apptest.Server) {
	players := apptest.Players(t, server.GRPC, "eve", "joiner", "leaver", "former")
	eve, joiner, leaver, former := players[0], players[1], players[2], players[3]
	club, db := clubOf(t, eve, leaver, former), clubDB(t, server)
	require.NoError(t, clubLeave(t, former, club))
	clubExec(t, db, `UPDATE club_members SET join_micros = 1 WHERE club_id = $1`, club.Id)
	clubExec(t, db, `UPDATE club_departures SET join_micros = 1, leave_micros = 2 WHERE club_id = $1`, club.Id)
	start := time.Now().Add(-time.Minute)
	season := seasonOf(t, eve, club, start, time.Hour)
	require.NoError(t, clubJoin(t, joiner, club))
	require.NoError(t, clubLeave(t, leaver, club))
	game := seasonGame(club, start, time.Now(), joiner, eve, former, leaver)
	require.NoError(t, clubErr(clusterv1.NewClubServiceClient(server.Operator(t, "club")).CountResult(t.Context(), game)))
	require.Equal(t, []string{"1 eve 1 1 1 5", "2 leaver 0 1 0 15"}, seasonTable(t, eve, season))
}

func seasonRefusals(t *testing.T, server *apptest.Server) {
	ctx, players := t.Context(), apptest.Players(t, server.GRPC, "ida", "igor", "ivan")
	ida, igor, ivan := players[0], players[1], players[2]
	club, now := clubOf(t, ida, igor), time.Now()
	create := func(p *apptest.Player, end *timestamppb.Timestamp, requestID string) error {
		return clubErr(p.Club.CreateSeason(ctx, &clubv1.CreateSeasonRequest{
			ClubId: club.Id, Name: "Spring", StartTime: timestamppb.New(now), EndTime: end, RequestId: requestID,
		}))
	}
	for _, end := range []*timestamppb.Timestamp{nil, timestamppb.New(now), timestamppb.New(now.AddDate(2, 1, 0)), {Seconds: now.Unix() + 9, Nanos: -1}} {
		apptest.Refused(t, create(ida, end, ""), refusal.BadRequest)
	}
	end := timestamppb.New(now.AddDate(2, 0, 0))
	apptest.Refused(t, create(igor, end, ""), refusal.NotOrganiser)
	require.Equal(t, map[string]int{"": 4}, clubAtOnce(4, func(int) error { return create(ida, end, "once") }))
	season := seasonOf(t, ida, club, now.Add(time.Hour), time.Hour)
	listed, err := igor.Club.ListSeasons(ctx, &clubv1.ListSeasonsRequest{ClubId: club.Id})
	require.NoError(t, err)
	require.Len(t, listed.Seasons, 2)
	require.EqualExportedValues(t, season, listed.Seasons[0])

	remove := &clubv1.DeleteSeasonRequest{SeasonId: season.Id}
	apptest.Refused(t, clubErr(ivan.Club.ListSeasonStandings(ctx, &clubv1.ListSeasonStandingsRequest{SeasonId: season.Id})), refusal.NoSuchSeason)
	apptest.Refused(t, clubErr(ivan.Club.ExportSeason(ctx, &clubv1.ExportSeasonRequest{SeasonId: season.Id})), refusal.NoSuchSeason)
	apptest.Refused(t, clubErr(igor.Club.DeleteSeason(ctx, remove)), refusal.NotOrganiser)
	for range 2 {
		require.NoError(t, clubErr(ida.Club.DeleteSeason(ctx, remove)))
	}
	clubExec(t, clubDB(t, server), clubNumbers(97)+`INSERT INTO club_seasons (id, club_id, name, start_time, end_time)
		SELECT 's' || n, CAST($1 AS TEXT), 'Filler', 0, 1 FROM numbers`, club.Id)
	require.Equal(t, map[string]int{"": 2, "TOO_MANY_SEASONS": 3}, clubAtOnce(5, func(int) error { return create(ida, end, "") }))
}
