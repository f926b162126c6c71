package account_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/durationpb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// moderator is a user who has been appointed, and their client.
type moderator struct {
	accountv1.ModerationServiceClient
	login
	t *testing.T
}

func (s *server) moderator(name string) moderator {
	s.t.Helper()
	l := s.register(name)
	_, err := s.cluster().SetModerator(s.t.Context(), &clusterv1.SetModeratorRequest{User: name, Moderator: true})
	require.NoError(s.t, err)
	return moderator{accountv1.NewModerationServiceClient(apptest.Dial(s.t, s.GRPC)), l, s.t}
}

// acts reads the audit log in small pages, and returns it oldest first.
func (m moderator) acts(user string) (lines []string) {
	m.t.Helper()
	for request := (&accountv1.ListAuditLogRequest{User: user, PageSize: 2}); ; {
		page, err := m.ListAuditLog(m.ctx, request)
		require.NoError(m.t, err)
		for _, e := range page.GetEntries() {
			lines = slices.Insert(lines, 0, strings.Join(strings.Fields(fmt.Sprintln(
				e.GetModerator().GetUsername(), e.GetAction(), e.GetUser().GetUsername(), e.GetFormerUsername(), e.GetTableId(), e.GetReason())), " "))
		}
		if request.PageToken = page.GetNextPageToken(); request.PageToken == "" {
			return lines
		}
	}
}

func TestEveryActIsInTheAuditLog(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		m, rude := s.moderator("maria"), apptest.Register(t, s.GRPC, "rude")
		tableID := apptest.Sit(t, &lobbyv1.OpenTableRequest{Private: true}, rude)
		seen, err := m.InspectUser(m.ctx, &accountv1.InspectUserRequest{User: "RUDE"})
		require.NoError(t, err)
		require.Equal(t, tableID, seen.GetTableId())

		for range 2 {
			_, err = m.EndTable(m.ctx, &accountv1.EndTableRequest{TableId: tableID, Reason: "stalling"})
			require.NoError(t, err)
		}
		muted, err := m.MuteUser(m.ctx, &accountv1.MuteUserRequest{User: rude.ID, Duration: durationpb.New(time.Hour), Reason: "in\nsults"})
		require.NoError(t, err)
		require.WithinDuration(t, time.Now().Add(time.Hour), muted.GetAccount().GetMuteEndTime().AsTime(), apptest.Patience)
		s.mute("rude", 0)
		_, err = m.RenameUser(m.ctx, &accountv1.RenameUserRequest{User: "rude", NewUsername: "polite"})
		require.NoError(t, err)
		_, err = m.BanUser(m.ctx, &accountv1.BanUserRequest{User: "polite", Banned: true})
		require.NoError(t, err)
		s.ban("polite", false)

		// Nothing that is refused gets in.
		_, err = m.MuteUser(m.ctx, &accountv1.MuteUserRequest{User: "polite", Duration: durationpb.New(-time.Hour)})
		apptest.Refused(t, err, refusal.BadRequest)
		_, err = m.BanUser(m.ctx, &accountv1.BanUserRequest{User: "polite", Banned: true, Reason: strings.Repeat("x", 201)})
		apptest.Refused(t, err, refusal.BadRequest)
		_, err = m.EndTable(m.ctx, &accountv1.EndTableRequest{TableId: "\x00"})
		apptest.Refused(t, err, refusal.NoSuchTable)

		require.Equal(t, []string{
			"ACTION_ADD_MODERATOR maria",
			"maria ACTION_END_TABLE " + tableID + " stalling",
			"maria ACTION_MUTE polite in sults",
			"ACTION_UNMUTE polite",
			"maria ACTION_RENAME polite rude",
			"maria ACTION_BAN polite",
			"ACTION_UNBAN polite",
		}, m.acts(""))

		back, err := s.Login(t.Context(), &accountv1.LoginRequest{Username: "polite", Password: apptest.Password})
		require.NoError(t, err)
		_, err = s.DeleteAccount(s.use(rude.ID, back.GetSession()).ctx, &accountv1.DeleteAccountRequest{Password: apptest.Password})
		require.NoError(t, err)
		require.Equal(t, []string{"maria ACTION_MUTE in sults", "ACTION_UNMUTE", "maria ACTION_RENAME", "maria ACTION_BAN", "ACTION_UNBAN"}, m.acts(rude.ID))
	})
}

func TestOnlyTheOperatorActsOnAModerator(t *testing.T) {
	t.Parallel()
	s := connect(t, apptest.Start(t))
	m, other := s.moderator("maria"), s.moderator("nikos")
	s.report(s.register("ana"), other.login, "unfair")
	for _, name := range []string{"maria", "nikos"} {
		_, mute := m.MuteUser(m.ctx, &accountv1.MuteUserRequest{User: name})
		_, ban := m.BanUser(m.ctx, &accountv1.BanUserRequest{User: name, Banned: true})
		_, rename := m.RenameUser(m.ctx, &accountv1.RenameUserRequest{User: name})
		for _, err := range []error{mute, ban, rename} {
			apptest.Refused(t, err, refusal.CannotModerate)
		}
	}
	require.Empty(t, other.reports(false), "it would tell them who reported them")
	closing := &accountv1.CloseReportRequest{ReportId: m.reports(false)[0].GetId()}
	_, err := m.CloseReport(m.ctx, closing)
	apptest.Refused(t, err, refusal.CannotModerate)
	_, err = s.cluster().DismissReport(t.Context(), &clusterv1.DismissReportRequest{Close: closing})
	require.NoError(t, err)

	_, err = s.cluster().SetModerator(t.Context(), &clusterv1.SetModeratorRequest{User: "nikos"})
	require.NoError(t, err)
	_, err = other.ListReports(other.ctx, &accountv1.ListReportsRequest{})
	apptest.Refused(t, err, refusal.NotModerator)
	_, err = s.cluster().SetModerator(t.Context(), &clusterv1.SetModeratorRequest{User: s.guest().id, Moderator: true})
	apptest.Refused(t, err, refusal.BadRequest)
}

func TestABanCanEndByItself(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		m, ana := s.moderator("maria"), s.register("ana")
		banned, err := m.BanUser(m.ctx, &accountv1.BanUserRequest{User: "ana", Banned: true, Duration: durationpb.New(time.Hour)})
		require.NoError(t, err)
		s.requireEnded(ana)
		_, err = s.Refresh(t.Context(), &accountv1.RefreshRequest{RefreshToken: ana.GetRefreshToken(), UserId: ana.id})
		apptest.Refused(t, err, refusal.Banned)
		err = s.tryLogin(t.Context(), "ana", password)
		apptest.Refused(t, err, refusal.Banned)
		require.Equal(t, banned.GetAccount().GetBanEndTime().AsTime().Format(time.RFC3339), refusal.Info(err).GetMetadata()["end_time"])

		s.guest()
		all, err := m.ListAccounts(m.ctx, &accountv1.ListAccountsRequest{})
		require.NoError(t, err)
		require.Len(t, all.GetAccounts(), 3)
		require.True(t, all.GetAccounts()[0].GetBanned())

		s.exec(`UPDATE users SET ban_end_time = 1 WHERE banned`)
		require.False(t, s.account(s.login("ana")).GetBanned())
		s.register("bea")
		s.ban("bea", true)
		s = s.restart()
		eventually(t, func() bool { return slices.Equal([]string{"bea"}, s.query(`SELECT username FROM users WHERE banned`)) })
	})
}

func TestARenameLogsNobodyOutAndTakesTheNameOutOfUse(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		m, rude := s.moderator("maria"), s.register("Rude")
		token, code, end := s.apiToken(rude), s.recoveryCode(rude), s.follow(rude)
		s.me(token)
		for name, reason := range map[string]refusal.Reason{"MARIA": refusal.UsernameTaken, "admin": refusal.UsernameTaken, "a b": refusal.BadUsername} {
			_, err := m.RenameUser(m.ctx, &accountv1.RenameUserRequest{User: "rude", NewUsername: name})
			apptest.Refused(t, err, reason)
		}
		_, err := m.RenameUser(m.ctx, &accountv1.RenameUserRequest{User: s.guest().id})
		apptest.Refused(t, err, refusal.NotForGuests)

		renamed, err := m.RenameUser(m.ctx, &accountv1.RenameUserRequest{User: "rude"})
		require.NoError(t, err)
		name := renamed.GetAccount().GetUser().GetUsername()
		require.Regexp(t, `^player-\d{4}$`, name)
		apptest.Refused(t, end(), refusal.TokenExpired) // which every released client answers with Refresh
		refreshed, err := s.Refresh(t.Context(), &accountv1.RefreshRequest{RefreshToken: rude.GetRefreshToken()})
		require.NoError(t, err)
		require.Equal(t, name, refreshed.GetUser().GetUsername())
		for _, l := range []login{s.use(rude.id, refreshed.GetSession()), token, s.login("rude"), s.login(name)} {
			opened, err := lobbyv1.NewLobbyServiceClient(apptest.Dial(t, s.GRPC)).OpenTable(l.ctx, &lobbyv1.OpenTableRequest{})
			require.NoError(t, err)
			require.Equal(t, name, opened.GetTable().GetPlayers()[0].GetName())
			require.Equal(t, "Rude", s.account(l).GetFormerUsername())
		}
		_, err = s.GetUser(m.ctx, &accountv1.GetUserRequest{Username: "rude"})
		apptest.Refused(t, err, refusal.NoSuchUser)
		apptest.Refused(t, s.tryRegister(t.Context(), "RUDE", password), refusal.UsernameTaken)
		require.NoError(t, s.tryRecover(t.Context(), "rude", code))

		_, err = m.RenameUser(m.ctx, &accountv1.RenameUserRequest{User: name, NewUsername: "Rude"})
		require.NoError(t, err, "a rename can be undone")
	})
}

func TestAMuteStaysWithAReplacedName(t *testing.T) {
	t.Parallel()
	s := connect(t, apptest.Start(t))
	s.register("Rude")
	_, err := s.cluster().SetUsername(t.Context(), &clusterv1.SetUsernameRequest{Rename: &accountv1.RenameUserRequest{User: "rude"}})
	require.NoError(t, err)
	s.mute("rude", time.Hour)
	s.deleteAccount(s.login("rude"))
	require.NotNil(t, s.account(s.register("Rude")).GetMuteEndTime())
}

func TestAModeratorCannotWinTheirOwnGame(t *testing.T) {
	t.Parallel()
	s := connect(t, apptest.Start(t))
	m := s.moderator("maria")
	players := append(apptest.Players(t, s.GRPC, "ana", "bea", "carla"), (&apptest.Player{Session: m.Session}).At(t, s.GRPC))
	tableID := apptest.Sit(t, nil, players...)
	_, err := m.EndTable(m.ctx, &accountv1.EndTableRequest{TableId: tableID})
	apptest.Refused(t, err, refusal.CannotModerate)
	_, err = m.BanUser(m.ctx, &accountv1.BanUserRequest{User: "ana", Banned: true})
	apptest.Refused(t, err, refusal.CannotModerate)

	_, err = m.MuteUser(m.ctx, &accountv1.MuteUserRequest{User: "ana", Duration: durationpb.New(time.Hour)})
	require.NoError(t, err)
	_, err = m.BanUser(m.ctx, &accountv1.BanUserRequest{User: s.register("outsider").id, Banned: true})
	require.NoError(t, err)
}
