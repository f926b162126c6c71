package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

type (
	listReportsCommand struct {
		Closed bool `env:"-" help:"Show the closed ones instead."`
	}
	closeReportCommand struct {
		Report string `arg:"" help:"Its id, from list-reports."`
		why
	}
	auditLogCommand struct {
		User string `arg:"" optional:"" help:"Only what was done to the user with this name or id."`
	}
)

func (l *listReportsCommand) Run(ctx context.Context, admin *adminCommand, c *console) error {
	return admin.list(ctx, c, "", "There are no such reports.",
		func(ctx context.Context, account clusterv1.AccountServiceClient, token string) (lines []string, next string, err error) {
			response, err := account.ShowReports(ctx, &clusterv1.ShowReportsRequest{Query: &accountv1.ListReportsRequest{Closed: l.Closed, PageToken: token}})
			for _, report := range response.GetPage().GetReports() {
				lines = append(lines, describeReport(report)...)
			}
			return lines, response.GetPage().GetNextPageToken(), err
		})
}

func describeReport(r *accountv1.Report) []string {
	heading := fmt.Sprintf("Report %s, %s: %s reports %s (%s)",
		r.GetId(), timeText(r.GetCreateTime()), nameOf(r.GetReporter()), nameOf(r.GetAccount().GetUser()), describeAccount(r.GetAccount()))
	if r.GetTableId() != "" {
		heading += " at table " + r.GetTableId()
	}
	lines := []string{oneLine(heading), "  " + oneLine(r.GetText())}
	for _, m := range r.GetChat() {
		lines = append(lines, "    "+row(timeText(m.GetSendTime()), cmp.Or(m.GetRoomId(), "table"), nameOf(m.GetSender())+": "+m.GetText()))
	}
	return append(lines, "")
}

func nameOf(u *accountv1.User) string { return cmp.Or(u.GetUsername(), "(deleted)") }

func (r *closeReportCommand) Run(ctx context.Context, admin *adminCommand, c *console) error {
	return admin.callAccount(ctx, c, func(ctx context.Context, account clusterv1.AccountServiceClient) (string, error) {
		_, err := account.DismissReport(ctx, &clusterv1.DismissReportRequest{Close: &accountv1.CloseReportRequest{ReportId: r.Report, Reason: r.Reason}})
		return "The report is closed.", err
	})
}

func (l *auditLogCommand) Run(ctx context.Context, admin *adminCommand, c *console) error {
	return admin.list(ctx, c, "TIME\tBY\tACT\tUSER\tREASON", "Nothing has been done.",
		func(ctx context.Context, account clusterv1.AccountServiceClient, token string) (lines []string, next string, err error) {
			response, err := account.ShowAuditLog(ctx, &clusterv1.ShowAuditLogRequest{
				Query: &accountv1.ListAuditLogRequest{User: l.User, PageSize: listPage, PageToken: token},
			})
			for _, entry := range response.GetPage().GetEntries() {
				lines = append(lines, describeAct(entry))
			}
			return lines, response.GetPage().GetNextPageToken(), err
		})
}

// describeAct calls an act by the name of its command.
func describeAct(e *accountv1.AuditEntry) string {
	by, user := "(shell)", ""
	if e.GetModerator() != nil {
		by = nameOf(e.GetModerator())
	}
	if e.GetUser() != nil {
		user = nameOf(e.GetUser())
	}
	command := strings.ToLower(strings.ReplaceAll(strings.TrimPrefix(e.GetAction().String(), "ACTION_"), "_", "-"))
	act := strings.Join([]string{command, e.GetTableId(), e.GetSubjectId(), e.GetSubjectName(), e.GetFormerUsername(), until(e.GetEndTime())}, " ")
	return row(timeText(e.GetTime()), by, act, user, e.GetReason())
}
