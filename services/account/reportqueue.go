package account

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"math"
	"time"

	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/paging"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

var errNoSuchReport = refusal.NoSuchReport.New("There is no such report; it may have expired, or its user may have deleted their account.")

type reportRow struct {
	moment
	reporterID, userID, complaint, tableID string
	chat                                   []byte
	closeTime                              int64
}

func (r *reportRow) columns() []any {
	return []any{&r.Micros, &r.ID, &r.reporterID, &r.userID, &r.complaint, &r.tableID, &r.chat, &r.closeTime}
}

// listReports keeps from a moderator the reports about themselves, which would tell them who made them.
func (s *Service) listReports(ctx context.Context, moderatorID string, request *accountv1.ListReportsRequest) (*accountv1.ListReportsResponse, error) {
	after := moment{Micros: math.MaxInt64}
	size, err := paging.Read(request, &after)
	if err != nil {
		return nil, err
	}
	condition, args := `TRUE`, []any{request.GetClosed(), after.Micros, after.ID, moderatorID, size + 1}
	if about := request.GetUserId(); ids.Valid(about) {
		condition, args = `user_id = $6`, append(args, about)
	} else if about != "" {
		return nil, errNoSuchUser
	}
	rows, err := sqlstore.Select(ctx, s.db, (*reportRow).columns, `
		SELECT create_micros, id, reporter_id, user_id, complaint, table_id, chat, close_time FROM reports
		WHERE closed = $1 AND (create_micros, id) < ($2, $3) AND user_id <> $4 AND `+condition+`
		ORDER BY create_micros DESC, id DESC LIMIT $5`, args...)
	if err != nil {
		return nil, err
	}
	rows, next := paging.Cut(rows, size, func(r reportRow) moment { return r.moment })
	reports, err := s.showReports(ctx, rows)
	return &accountv1.ListReportsResponse{Reports: reports, NextPageToken: next}, err
}

// showReports gives everybody in some reports the name that they have now.
func (s *Service) showReports(ctx context.Context, rows []reportRow) (reports []*accountv1.Report, err error) {
	chats := make([][]*lobbyv1.ChatMessage, len(rows))
	var named []string
	for i, r := range rows {
		if chats[i], err = decodeReportChat(r.chat); err != nil {
			return nil, err
		}
		named = append(named, r.reporterID, r.userID)
		for _, m := range chats[i] {
			named = append(named, m.GetSender().GetUserId())
		}
	}
	users, err := s.usersByID(ctx, named)
	for i, r := range rows {
		report := &accountv1.Report{
			Id: r.ID, Reporter: users[r.reporterID].public(), Account: users[r.userID].private(), Text: r.complaint, TableId: r.tableID,
			CreateTime: r.time(), CloseTime: timeIfSet(r.closeTime),
		}
		for _, m := range chats[i] {
			report.Chat = append(report.Chat, &accountv1.ReportedMessage{
				Sender: users[m.GetSender().GetUserId()].public(), Text: m.GetText(), RoomId: m.GetRoomId(), TableId: m.GetTableId(), SendTime: m.GetSendTime(),
			})
		}
		reports = append(reports, report)
	}
	return reports, err
}

// closeReport counts as an act on the report's user, so a moderator cannot close one about a moderator.
func (s *Service) closeReport(ctx context.Context, moderatorID string, request *accountv1.CloseReportRequest) error {
	id := ids.Tidy(request.GetReportId())
	if !ids.Valid(id) {
		return errNoSuchReport
	}
	about, err := sqlstore.Strings(ctx, s.db, `SELECT user_id FROM reports WHERE id = $1`, id)
	if err != nil || len(about) == 0 {
		return cmp.Or(err, error(errNoSuchReport))
	}
	errRepeat := errors.New("the report was closed already")
	a := &act{moderatorID: moderatorID, action: accountv1.Action_ACTION_CLOSE_REPORT, reason: request.GetReason()}
	_, err = s.actOn(ctx, about[0], a, func(tx *sql.Tx, _ user) ([]string, error) {
		closed, err := sqlstore.Changes(ctx, tx, `UPDATE reports SET closed = TRUE, close_time = $2 WHERE id = $1 AND NOT closed`, id, time.Now().UnixMilli())
		if err == nil && !closed {
			err = errRepeat
		}
		return nil, err
	})
	if errors.Is(err, errRepeat) {
		return nil
	}
	return ifNoUser(err, errNoSuchReport)
}
