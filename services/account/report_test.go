package account_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/metadata"

	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

func (s *server) report(by, about login, text string) {
	s.t.Helper()
	_, err := s.ReportUser(by.ctx, &accountv1.ReportUserRequest{UserId: about.id, Text: text})
	require.NoError(s.t, err)
}

func (m moderator) reports(closed bool) []*accountv1.Report {
	m.t.Helper()
	page, err := m.ListReports(m.ctx, &accountv1.ListReportsRequest{Closed: closed})
	require.NoError(m.t, err)
	return page.GetReports()
}

func TestAReportKeepsTheChatThatABanRemoves(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		m, guest, rude := s.moderator("maria"), apptest.Guest(t, s.GRPC), apptest.Register(t, s.GRPC, "rude")
		tableID := apptest.Sit(t, &lobbyv1.OpenTableRequest{Private: true}, guest, rude)
		for _, line := range []struct {
			by   *apptest.Player
			text string
		}{{guest, "hello"}, {rude, "<b>go away</b>"}} {
			_, err := line.by.Lobby.SendChat(t.Context(), &lobbyv1.SendChatRequest{TableId: tableID, Text: line.text})
			require.NoError(t, err)
		}
		for range 2 {
			_, err := guest.Account.ReportUser(t.Context(), &accountv1.ReportUserRequest{UserId: rude.ID, Text: "unkind", TableId: tableID})
			require.NoError(t, err)
		}
		_, err := m.BanUser(m.ctx, &accountv1.BanUserRequest{User: rude.ID, Banned: true})
		require.NoError(t, err)

		chat := func(r *accountv1.Report) (lines []string) {
			for _, m := range r.GetChat() {
				lines = append(lines, m.GetSender().GetUsername()+": "+m.GetText())
			}
			return lines
		}
		reports := m.reports(false)
		require.Len(t, reports, 1)
		report := reports[0]
		require.Equal(t, []any{guest.Name, "unkind", tableID, true},
			[]any{report.GetReporter().GetUsername(), report.GetText(), report.GetTableId(), report.GetAccount().GetBanned()})
		require.Equal(t, []string{guest.Name + ": hello", "rude: <b>go away</b>"}, chat(report))

		for range 2 {
			_, err = m.CloseReport(m.ctx, &accountv1.CloseReportRequest{ReportId: report.GetId()})
			require.NoError(t, err)
		}
		require.Equal(t, []string{"maria ACTION_BAN rude", "maria ACTION_CLOSE_REPORT rude"}, m.acts("rude"))
		require.Empty(t, m.reports(false))

		_, err = guest.Account.DeleteAccount(t.Context(), &accountv1.DeleteAccountRequest{})
		require.NoError(t, err)
		require.Equal(t, []string{": hello", "rude: <b>go away</b>"}, chat(m.reports(true)[0]))
	})
}

func TestABadReportIsRefused(t *testing.T) {
	t.Parallel()
	s := connect(t, apptest.Start(t))
	ana, bea := s.register("ana"), s.register("bea")
	for request, reason := range map[*accountv1.ReportUserRequest]refusal.Reason{
		{UserId: ana.id, Text: "myself"}:                  refusal.BadRequest,
		{UserId: bea.id, Text: " \u200B"}:                 refusal.BadRequest,
		{UserId: bea.id, Text: strings.Repeat("é", 1001)}: refusal.BadRequest,
		{UserId: ids.New(), Text: "who?"}:                 refusal.NoSuchUser,
		{UserId: "\x00", Text: "who?"}:                    refusal.NoSuchUser,
	} {
		_, err := s.ReportUser(ana.ctx, request)
		apptest.Refused(t, err, reason)
	}
	_, err := s.ReportUser(ana.ctx, &accountv1.ReportUserRequest{UserId: bea.id, Text: "its table has closed since", TableId: "\x00"})
	require.NoError(t, err)
}

func TestMoreAccountsBuyOnlySoManyReports(t *testing.T) {
	t.Parallel()
	s := connect(t, apptest.Start(t, limited...))
	target := s.register("target")
	reportFrom := func(address string, l login, i int) error {
		ctx := metadata.AppendToOutgoingContext(l.ctx, "x-forwarded-for", address)
		_, err := s.ReportUser(ctx, &accountv1.ReportUserRequest{UserId: target.id, Text: fmt.Sprint("report ", i)})
		return err
	}
	one := s.guest()
	requireLimit(t, 10, 10*time.Minute, func(i int) error { return reportFrom("192.0.2.1", one, i) })
	requireLimit(t, 30, 30*time.Minute, func(i int) error { return reportFrom("192.0.2.2", s.guest(), i) })
}

func TestReportsAndActsAreKeptForAStatedTime(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		ana, bea := s.register("ana"), s.register("bea")
		pass := func(table string, days int) {
			s.exec(`UPDATE `+table+` SET create_micros = create_micros - $1`, (time.Duration(days) * 24 * time.Hour).Microseconds())
		}
		s.report(ana, bea, "old")
		s.mute("ana", time.Hour)
		pass("reports", 2)
		pass("audit_log", 2)
		s.report(ana, bea, "newer")
		s.mute("bea", time.Hour)
		pass("reports", 89)
		pass("audit_log", 729)

		s = s.restart()
		eventually(t, func() bool {
			return slices.Equal([]string{"newer", bea.id}, append(s.query(`SELECT complaint FROM reports`), s.query(`SELECT user_id FROM audit_log`)...))
		})
	})
}
