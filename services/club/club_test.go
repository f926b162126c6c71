package club_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/durationpb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
)

func TestClubs(t *testing.T) {
	clubCases(t, map[string]func(*testing.T, *apptest.Server){
		"an outsider sees little or nothing":      clubOutsiders,
		"settings change, and bad ones do not":    clubSettings,
		"kinds of account":                        clubKinds,
		"a muted user names nothing":              clubMuted,
		"a moderator deletes a club":              clubModerated,
		"roles":                                   clubRoles,
		"a removed member stays out":              clubRemoval,
		"a club passes to its heirs":              clubHeirs,
		"a user's clubs are bounded":              clubUserBounds,
		"members and removed members are bounded": clubSizeBounds,
	})
}

func clubOutsiders(t *testing.T, server *apptest.Server) {
	ctx, players := t.Context(), apptest.Players(t, server.GRPC, "olga", "omar", "otto")
	olga, otto := players[0], players[2]
	club, small := clubOf(t, players[:2]...), clubOf(t, olga)
	byID, list := &clubv1.GetClubRequest{ClubId: " " + strings.ToUpper(club.Id)}, &clubv1.ListMembersRequest{ClubId: club.Id}

	apptest.Refused(t, clubErr(otto.Club.GetClub(ctx, byID)), refusal.NoSuchClub)
	apptest.Refused(t, clubErr(otto.Club.ListMembers(ctx, list)), refusal.NoSuchClub)
	apptest.Refused(t, clubErr(otto.Club.DeleteClub(ctx, &clubv1.DeleteClubRequest{ClubId: club.Id})), refusal.NoSuchClub)
	for _, join := range []*clubv1.JoinClubRequest{{ClubId: club.Id}, {ClubId: club.Id, Code: small.Code}, {Code: "ABCDEFG\x00"}, {ClubId: "\x00"}} {
		apptest.Refused(t, clubErr(otto.Club.JoinClub(ctx, join)), refusal.NoSuchClub)
	}
	apptest.Refused(t, clubErr(otto.Club.JoinClub(ctx, &clubv1.JoinClubRequest{})), refusal.BadRequest)
	got, err := otto.Club.GetClub(ctx, &clubv1.GetClubRequest{Code: strings.ToLower(club.Code[:4] + " – " + club.Code[4:])})
	require.NoError(t, err)
	outside := &clubv1.Club{Id: club.Id, Name: "Tuesdays", MemberCount: 2}
	require.EqualExportedValues(t, outside, got.Club)

	for _, id := range []string{club.Id, small.Id} {
		require.NoError(t, clubErr(olga.Club.UpdateClub(ctx, &clubv1.UpdateClubRequest{ClubId: id, Listed: new(true)})))
	}
	outside.Listed = true
	first, err := otto.Club.ListClubs(ctx, &clubv1.ListClubsRequest{Listed: true, PageSize: 1})
	require.NoError(t, err)
	require.EqualExportedValues(t, []*clubv1.Club{outside}, first.Clubs)
	rest, err := otto.Club.ListClubs(ctx, &clubv1.ListClubsRequest{Listed: true, PageToken: first.NextPageToken})
	require.NoError(t, err)
	require.Len(t, rest.Clubs, 1)
	require.Equal(t, small.Id, rest.Clubs[0].Id)
	apptest.Refused(t, clubErr(otto.Club.ListClubs(ctx, &clubv1.ListClubsRequest{PageToken: first.NextPageToken})), refusal.BadPageToken)
	apptest.Refused(t, clubErr(otto.Club.ListMembers(ctx, list)), refusal.NotMember)

	for _, id := range []string{small.Id, club.Id, club.Id} {
		require.NoError(t, clubErr(otto.Club.JoinClub(ctx, &clubv1.JoinClubRequest{ClubId: id})))
	}
	own, err := otto.Club.ListClubs(ctx, &clubv1.ListClubsRequest{})
	require.NoError(t, err)
	require.Len(t, own.Clubs, 2)
	require.Equal(t, []any{small.Code, club.Code, int32(3)}, []any{own.Clubs[0].Code, own.Clubs[1].Code, own.Clubs[1].MemberCount})
}

func clubSettings(t *testing.T, server *apptest.Server) {
	ctx, players := t.Context(), apptest.Players(t, server.GRPC, "sara", "seth", "sven")
	sara, club := players[0], clubOf(t, players[:2]...)
	change := &clubv1.UpdateClubRequest{ClubId: club.Id, Description: new(" At\neight "), Rules: &gamev1.Rules{HandCount: 4}, ReplaceCode: club.Code}
	apptest.Refused(t, clubErr(players[1].Club.UpdateClub(ctx, change)), refusal.NotOrganiser)
	changed, err := sara.Club.UpdateClub(ctx, change)
	require.NoError(t, err)
	require.Equal(t, []any{"Tuesdays", "At eight", int32(4)}, []any{changed.Club.Name, changed.Club.Description, changed.Club.Rules.HandCount})
	apptest.Refused(t, clubJoin(t, players[2], club), refusal.NoSuchClub)
	require.NoError(t, clubErr(sara.Club.UpdateClub(ctx, change)))

	for _, bad := range []*clubv1.UpdateClubRequest{
		{Name: new("\u200b")}, {Name: new(strings.Repeat("é", 61))}, {Description: new(strings.Repeat("é", 301))}, {Rules: &gamev1.Rules{HandCount: 41}},
	} {
		bad.ClubId, bad.Listed = club.Id, new(true)
		apptest.Refused(t, clubErr(sara.Club.UpdateClub(ctx, bad)), refusal.BadRequest)
	}
	got, err := sara.Club.GetClub(ctx, &clubv1.GetClubRequest{ClubId: club.Id})
	require.NoError(t, err)
	require.EqualExportedValues(t, changed.Club, got.Club, "neither the retry nor a refusal changed it")
	require.NoError(t, clubJoin(t, players[2], got.Club))
}

func clubKinds(t *testing.T, server *apptest.Server) {
	ctx, create := t.Context(), &clubv1.CreateClubRequest{Name: "Ours"}
	kim, kurt := apptest.Register(t, server.GRPC, "kim"), apptest.Register(t, server.GRPC, "kurt")
	guest, program := apptest.Guest(t, server.GRPC), apptest.Program(t, server.GRPC, "kestrel")
	club := clubOf(t, kim, program, kurt)
	apptest.Refused(t, clubErr(guest.Club.CreateClub(ctx, create)), refusal.NotForGuests)
	apptest.Refused(t, clubJoin(t, guest, club), refusal.NotForGuests)
	apptest.Refused(t, clubErr(program.Club.CreateClub(ctx, create)), refusal.NoPrograms)
	apptest.Refused(t, clubSetRole(t, kim, club, program, clubv1.Role_ROLE_ORGANISER), refusal.NoPrograms)

	token, _ := kim.WithAPIToken(t, server.GRPC)
	apptest.Refused(t, clubErr(token.Club.DeleteClub(ctx, &clubv1.DeleteClubRequest{ClubId: club.Id})), refusal.NotForAPITokens)
	apptest.Refused(t, clubSetRole(t, token, club, kurt, clubv1.Role_ROLE_OWNER), refusal.NotForAPITokens)
	apptest.Refused(t, clubLeave(t, token, club), refusal.NotForAPITokens)
	require.Equal(t, []string{"kim OWNER", "kestrel MEMBER", "kurt MEMBER"}, clubRoster(t, token, club))
}

func clubMuted(t *testing.T, server *apptest.Server) {
	ctx, mia := t.Context(), apptest.Register(t, server.GRPC, "mia")
	club := clubOf(t, mia)
	season := seasonOf(t, mia, club, time.Now(), time.Hour)
	require.NoError(t, clubErr(clubOperator(t, server).SetMute(ctx, &clusterv1.SetMuteRequest{User: mia.ID, Duration: durationpb.New(time.Hour)})))
	for _, err := range []error{
		clubErr(mia.Club.CreateClub(ctx, &clubv1.CreateClubRequest{Name: "Rude"})),
		clubErr(mia.Club.UpdateClub(ctx, &clubv1.UpdateClubRequest{ClubId: club.Id, Name: new("Rude")})),
		clubErr(mia.Club.UpdateClub(ctx, &clubv1.UpdateClubRequest{ClubId: club.Id, Description: new("Rude")})),
		clubErr(mia.Club.CreateSeason(ctx, &clubv1.CreateSeasonRequest{ClubId: club.Id, Name: "Rude", StartTime: season.StartTime, EndTime: season.EndTime})),
		clubErr(mia.Club.UpdateSeason(ctx, &clubv1.UpdateSeasonRequest{SeasonId: season.Id, Name: new("Rude")})),
	} {
		apptest.Refused(t, err, refusal.Muted)
	}
	require.NoError(t, clubErr(mia.Club.UpdateClub(ctx, &clubv1.UpdateClubRequest{ClubId: club.Id, Name: &club.Name, Rules: &gamev1.Rules{NoPassing: true}})))
}

func clubModerated(t *testing.T, server *apptest.Server) {
	ctx, players, operator := t.Context(), apptest.Players(t, server.GRPC, "dan", "dora"), clubOperator(t, server)
	dan, dora := players[0], players[1]
	club, own := clubOf(t, dan), clubOf(t, dora)
	require.NoError(t, clubErr(operator.SetModerator(ctx, &clusterv1.SetModeratorRequest{User: dora.ID, Moderator: true})))
	for _, id := range []string{club.Id, own.Id} {
		require.NoError(t, clubErr(dora.Club.DeleteClub(ctx, &clubv1.DeleteClubRequest{ClubId: id})))
	}
	apptest.Refused(t, clubJoin(t, dan, club), refusal.NoSuchClub)
	log, err := operator.ShowAuditLog(ctx, &clusterv1.ShowAuditLogRequest{})
	require.NoError(t, err)
	last := log.Page.Entries[0]
	require.Equal(t, []string{"dora", "ACTION_DELETE_CLUB", "dan", club.Id, "Tuesdays"},
		[]string{last.Moderator.GetUsername(), last.Action.String(), last.User.GetUsername(), last.SubjectId, last.SubjectName})
}
