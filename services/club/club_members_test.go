package club_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
)

func clubRoles(t *testing.T, server *apptest.Server) {
	players := apptest.Players(t, server.GRPC, "rita", "rob", "rosa", "ruth", "ryan")
	rita, rob, rosa, ruth, ryan := players[0], players[1], players[2], players[3], players[4]
	club := clubOf(t, players[:4]...)
	apptest.Refused(t, clubSetRole(t, rob, club, rob, clubv1.Role_ROLE_ORGANISER), refusal.NotOrganiser)
	apptest.Refused(t, clubSetRole(t, rita, club, ryan, clubv1.Role_ROLE_MEMBER), refusal.NotMember)
	apptest.Refused(t, clubSetRole(t, rita, club, rita, clubv1.Role_ROLE_MEMBER), refusal.BadRequest)
	apptest.Refused(t, clubSetRole(t, rita, club, rob, 4), refusal.BadRequest)
	require.NoError(t, clubSetRole(t, rita, club, ruth, clubv1.Role_ROLE_ORGANISER))
	apptest.Refused(t, clubSetRole(t, ruth, club, rob, clubv1.Role_ROLE_ORGANISER), refusal.NotOrganiser)
	for range 2 {
		require.NoError(t, clubSetRole(t, rita, club, rosa, clubv1.Role_ROLE_OWNER))
	}
	require.Equal(t, []string{"rosa OWNER", "rita ORGANISER", "ruth ORGANISER", "rob MEMBER"}, clubRoster(t, rob, club))

	apptest.Refused(t, clubErr(rita.Club.DeleteClub(t.Context(), &clubv1.DeleteClubRequest{ClubId: club.Id})), refusal.NotOrganiser)
	apptest.Refused(t, clubRemove(t, rita, club, ruth, false), refusal.NotOrganiser)
	apptest.Refused(t, clubRemove(t, rita, club, rosa, false), refusal.NotOrganiser)
	apptest.Refused(t, clubRemove(t, rosa, club, rosa, false), refusal.BadRequest)
	require.NoError(t, clubRemove(t, rosa, club, ruth, false))

	heirs := []*apptest.Player{rita, rob}
	require.Equal(t, map[string]int{"": 1, "NOT_ORGANISER": 1},
		clubAtOnce(2, func(i int) error { return clubSetRole(t, rosa, club, heirs[i], clubv1.Role_ROLE_OWNER) }))
}

func clubRemoval(t *testing.T, server *apptest.Server) {
	players := apptest.Players(t, server.GRPC, "val", "vera", "vito")
	val, vera, vito := players[0], players[1], players[2]
	club := clubOf(t, players...)
	require.NoError(t, clubLeave(t, vito, club), "he sees it coming")
	for _, p := range []*apptest.Player{vera, vera, vito} {
		require.NoError(t, clubRemove(t, val, club, p, false))
		require.NoError(t, clubLeave(t, p, club))
		apptest.Refused(t, clubJoin(t, p, club), refusal.RemovedByOrganiser)
		apptest.Refused(t, clubErr(p.Club.GetClub(t.Context(), &clubv1.GetClubRequest{ClubId: club.Id})), refusal.NoSuchClub)
	}
	require.NoError(t, clubRemove(t, val, club, vera, true))
	require.NoError(t, clubJoin(t, vera, club))
	require.Equal(t, []string{"val OWNER", "vera MEMBER"}, clubRoster(t, vera, club))

	request := &clubv1.ListMembersRequest{ClubId: club.Id, Removed: true}
	apptest.Refused(t, clubErr(vera.Club.ListMembers(t.Context(), request)), refusal.NotOrganiser)
	removed, err := val.Club.ListMembers(t.Context(), request)
	require.NoError(t, err)
	require.Len(t, removed.Members, 1)
	require.Equal(t, "vito", removed.Members[0].Person.Name)
}

func clubHeirs(t *testing.T, server *apptest.Server) {
	players, program := apptest.Players(t, server.GRPC, "hal", "hana", "hugo", "hope", "hank"), apptest.Program(t, server.GRPC, "heron")
	hal, hana, hugo, hope, hank := players[0], players[1], players[2], players[3], players[4]
	club := clubOf(t, hal, program, hana, hugo, hope, hank)
	require.NoError(t, clubSetRole(t, hal, club, hank, clubv1.Role_ROLE_ORGANISER))
	require.NoError(t, clubLeave(t, hal, club))
	require.Equal(t, []string{"hank OWNER", "heron MEMBER", "hana MEMBER", "hugo MEMBER", "hope MEMBER"}, clubRoster(t, hope, club))

	clubDeleteAccount(t, hana)
	clubDeleteAccount(t, hank)
	own, err := hugo.Club.ListClubs(t.Context(), &clubv1.ListClubsRequest{})
	require.NoError(t, err)
	require.Equal(t, []any{clubv1.Role_ROLE_OWNER, int32(3)}, []any{own.Clubs[0].OwnRole, own.Clubs[0].MemberCount})

	clubDeleteAccount(t, hugo)
	require.Equal(t, []string{"hope OWNER", "heron MEMBER"}, clubRoster(t, hope, club))
	require.NoError(t, clubLeave(t, hope, club))
	apptest.Refused(t, clubJoin(t, program, club), refusal.NoSuchClub)
}

func clubUserBounds(t *testing.T, server *apptest.Server) {
	players, db := apptest.Players(t, server.GRPC, "una", "uri"), clubDB(t, server)
	una, uri := players[0], players[1]
	require.Equal(t, map[string]int{"": 10, "TOO_MANY_CLUBS": 4}, clubAtOnce(14, func(int) error {
		return clubErr(una.Club.CreateClub(t.Context(), &clubv1.CreateClubRequest{Name: "Another"}))
	}))
	apptest.Refused(t, clubSetRole(t, uri, clubOf(t, uri, una), una, clubv1.Role_ROLE_OWNER), refusal.TooManyClubs)

	clubExec(t, db, clubNumbers(47)+`INSERT INTO club_clubs (id, request_key, code, name, description, listed, format, rules, member_count, create_time)
		SELECT 'c' || n, 'c' || n, 'c' || n, 'Filler', '', FALSE, 1, '', 1, 0 FROM numbers`)
	clubExec(t, db, `INSERT INTO club_members (club_id, user_id, role, program, join_micros)
		SELECT id, CAST($1 AS TEXT), 1, FALSE, 0 FROM club_clubs WHERE name = 'Filler'`, uri.ID)
	own, err := una.Club.ListClubs(t.Context(), &clubv1.ListClubsRequest{})
	require.NoError(t, err)
	require.Equal(t, map[string]int{"": 2, "TOO_MANY_CLUBS": 8}, clubAtOnce(10, func(i int) error { return clubJoin(t, uri, own.Clubs[i]) }))
}

func clubSizeBounds(t *testing.T, server *apptest.Server) {
	players, db := apptest.Players(t, server.GRPC, "zoe", "zack", "zara", "zeno", "zita", "zuri"), clubDB(t, server)
	club := clubOf(t, players[0])
	require.NoError(t, clubRemove(t, players[0], club, players[1], false))
	clubExec(t, db, clubNumbers(1997+1999)+`INSERT INTO club_members (club_id, user_id, role, program, join_micros)
		SELECT CAST($1 AS TEXT), 'u' || n, CASE WHEN n <= 1997 THEN 1 ELSE 0 END, FALSE, CAST($2 AS BIGINT) FROM numbers`, club.Id, time.Now().UnixMicro())
	clubExec(t, db, `UPDATE club_clubs SET member_count = 1998 WHERE id = $1`, club.Id)
	require.Equal(t, map[string]int{"": 2, "CLUB_FULL": 2}, clubAtOnce(4, func(i int) error { return clubJoin(t, players[2+i], club) }))

	apptest.Refused(t, clubJoin(t, players[1], club), refusal.RemovedByOrganiser)
	require.NoError(t, clubRemove(t, players[0], club, players[2], false))
	require.NoError(t, clubRemove(t, players[0], club, players[3], true))
	require.NoError(t, clubRemove(t, players[0], club, players[4], true))
	require.NoError(t, clubJoin(t, players[1], club), "the earliest removal is forgotten")
	apptest.Refused(t, clubJoin(t, players[2], club), refusal.RemovedByOrganiser)
}
