package stored_test

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/durationpb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/tools/verify"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

// visitors is the part of a note about guests, programs and moderation. A guest and a program are in the middle of a
// game with somebody whom the guest has reported, and a moderator has renamed.
type visitors struct {
	Table             string `json:"table"`
	GuestRefreshToken string `json:"guest_refresh_token"`
	APIToken          string `json:"api_token"`
	RecoveryCode      string `json:"recovery_code"`
}

func populateVisitors(t *testing.T, server *apptest.Server) *visitors {
	ctx, operator := t.Context(), clusterv1.NewAccountServiceClient(server.Operator(t, "account"))
	rude, guest, program := apptest.Register(t, server.GRPC, "rude"), apptest.Guest(t, server.GRPC), apptest.Program(t, server.GRPC, "shark")
	program, _ = program.WithAPIToken(t, server.GRPC)
	code, err := rude.Account.CreateRecoveryCode(ctx, &accountv1.CreateRecoveryCodeRequest{Password: apptest.Password})
	require.NoError(t, err)
	known := &visitors{GuestRefreshToken: guest.Session.GetRefreshToken(), APIToken: program.Session.GetAccessToken(), RecoveryCode: code.GetRecoveryCode()}

	known.Table = apptest.Sit(t, &lobbyv1.OpenTableRequest{
		AllowPrograms: true, QuietSpectators: true, TurnTime: durationpb.New(5 * time.Minute),
		Rules: &gamev1.Rules{TargetScore: 25},
	}, rude, guest, program)
	apptest.PlayToHand(t, 1, known.Table, rude, guest, program)
	_, err = rude.Lobby.SendChat(ctx, &lobbyv1.SendChatRequest{TableId: known.Table, Text: "go away"})
	require.NoError(t, err)
	_, err = guest.Account.ReportUser(ctx, &accountv1.ReportUserRequest{UserId: rude.ID, TableId: known.Table, Text: "unkind"})
	require.NoError(t, err)
	_, err = operator.SetUsername(ctx, &clusterv1.SetUsernameRequest{Rename: &accountv1.RenameUserRequest{User: rude.ID, NewUsername: "polite"}})
	require.NoError(t, err)
	_, err = operator.SetModerator(ctx, &clusterv1.SetModeratorRequest{User: apptest.Register(t, server.GRPC, "maria").ID, Moderator: true})
	require.NoError(t, err)
	apptest.Eventually(t, func() error {
		if firstMessage(t, guest, &tablev1.WatchTableRequest{TableId: known.Table}).GetSnapshot().GetPlayers()[0].GetName() != "polite" {
			return errors.New("the game has yet to hear of the new name")
		}
		return nil
	})
	return known
}

// dateToday keeps the guest, the report and the audit log from expiring, as they are meant to.
func (known *visitors) dateToday(t *testing.T, db *sqlstore.DB) {
	exec(t, db, `UPDATE users SET visit_time = $1 WHERE guest`, time.Now().UnixMilli())
	exec(t, db, `UPDATE reports SET create_micros = $1`, time.Now().UnixMicro())
	exec(t, db, `UPDATE audit_log SET create_micros = $1`, time.Now().UnixMicro())
}

func (known *visitors) goOn(t *testing.T, server *apptest.Server) {
	ctx, account := t.Context(), accountv1.NewAccountServiceClient(apptest.Dial(t, server.GRPC))
	as := func(session *accountv1.Session) *apptest.Player {
		return (&apptest.Player{Session: session}).At(t, server.GRPC)
	}

	recovered, err := account.RecoverAccount(ctx, &accountv1.RecoverAccountRequest{Username: "rude", RecoveryCode: known.RecoveryCode, NewPassword: apptest.Password})
	require.NoError(t, err)
	refreshed, err := account.Refresh(ctx, &accountv1.RefreshRequest{RefreshToken: known.GuestRefreshToken})
	require.NoError(t, err)
	polite, guest, program := as(recovered.GetSession()), as(refreshed.GetSession()), as(&accountv1.Session{AccessToken: known.APIToken})

	table := lobby(t, guest).GetOwnTable().GetTable()
	require.True(t, table.GetAllowPrograms() && table.GetQuietSpectators())
	seats := firstMessage(t, guest, &tablev1.WatchTableRequest{TableId: known.Table}).GetSnapshot().GetPlayers()
	require.Equal(t, []any{"polite", true, true}, []any{seats[0].GetName(), seats[1].GetGuest(), seats[2].GetProgram()})
	apptest.Finish(t, known.Table, polite, guest, program)
	require.NoError(t, verify.Check(guest.Game(t, known.Table)))

	moderation := accountv1.NewModerationServiceClient(logIn(t, server, []string{"maria"})[0].Conn)
	reports, err := moderation.ListReports(ctx, &accountv1.ListReportsRequest{})
	require.NoError(t, err)
	said := reports.GetReports()[0].GetChat()[0]
	require.Equal(t, "polite: go away", said.GetSender().GetUsername()+": "+said.GetText())
	acts, err := moderation.ListAuditLog(ctx, &accountv1.ListAuditLogRequest{User: "polite"})
	require.NoError(t, err)
	require.Equal(t, "rude", acts.GetEntries()[0].GetFormerUsername())
}

// requireWholeAccount checks that a user from any release is a plain person, who can use what came later.
func requireWholeAccount(t *testing.T, p *apptest.Player, tableIDs ...string) {
	ctx := t.Context()
	export, err := p.Account.ExportAccount(ctx, &accountv1.ExportAccountRequest{})
	require.NoError(t, err)
	own := export.GetAccount()
	require.False(t, own.GetUser().GetGuest() || own.GetUser().GetProgram() || own.GetModerator() || own.GetBanned())
	require.Len(t, export.GetSessions(), 2, "the one that was stored, and this one")

	games, err := p.Rating.ExportGames(ctx, &ratingv1.ExportGamesRequest{})
	require.NoError(t, err)
	for _, id := range tableIDs {
		message, err := games.Recv()
		require.NoError(t, err)
		require.Equal(t, id, message.GetGame().GetTableId())
	}

	code, err := p.Account.CreateRecoveryCode(ctx, &accountv1.CreateRecoveryCodeRequest{Password: apptest.Password})
	require.NoError(t, err)
	_, err = p.Account.RecoverAccount(ctx, &accountv1.RecoverAccountRequest{Username: p.Name, RecoveryCode: code.GetRecoveryCode(), NewPassword: "a new password"})
	require.NoError(t, err)
}
