package account

import (
	"context"
	"fmt"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/format"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/rpc"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

const (
	maxComplaint       = 1000
	maxExportedReports = 100
	reportLifetime     = 90 * 24 * time.Hour
)

func (s publicAPI) ReportUser(ctx context.Context, request *accountv1.ReportUserRequest) (*accountv1.ReportUserResponse, error) {
	reporterID := auth.CallerOf(ctx).UserID
	if request.GetUserId() == reporterID {
		return nil, refusal.BadRequest.New("That is your own id; give the id of the user whom you report.")
	}
	complaint, err := readLine("text", request.GetText(), 1, maxComplaint)
	if err != nil {
		return nil, err
	}
	u, err := s.userByID(ctx, request.GetUserId())
	if err != nil {
		return nil, err
	}
	if err := s.limiter.Pay(ctx, s.db, reportsByUser.Of(reporterID), reportsByAddress.Of(rpc.Network(rpc.OriginOf(ctx).Addr))); err != nil {
		return nil, err
	}
	evidence, err := s.env.Lobby.GetRecentChat(ctx, &clusterv1.GetRecentChatRequest{ReporterId: reporterID, UserId: u.id, TableId: request.GetTableId()})
	if err != nil && status.Code(err) != codes.Unimplemented { // which is a lobby that has yet to be upgraded
		return nil, fmt.Errorf("ask lobby for the recent chat: %w", err)
	}
	chat, err := encodeReportChat(evidence.GetMessages())
	if err != nil {
		return nil, err
	}
	added, err := sqlstore.Changes(ctx, s.db, `
		INSERT INTO reports (id, reporter_id, user_id, complaint, complaint_hash, table_id, chat, create_micros)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING`,
		ids.New(), reporterID, u.id, complaint, hashToken(complaint+"\n"+evidence.GetTableId()), evidence.GetTableId(), chat, time.Now().UnixMicro())
	if added {
		s.metrics.reports.Inc()
	}
	return &accountv1.ReportUserResponse{}, err
}

func encodeReportChat(messages []*lobbyv1.ChatMessage) ([]byte, error) {
	for _, m := range messages {
		m.Sender = &lobbyv1.Person{UserId: m.GetSender().GetUserId()}
	}
	chat := &storedv1.ReportChat{Messages: messages}
	chat.Version = format.Of(chat)
	return proto.Marshal(chat)
}

func decodeReportChat(stored []byte) ([]*lobbyv1.ChatMessage, error) {
	var chat storedv1.ReportChat
	if err := proto.Unmarshal(stored, &chat); err != nil {
		return nil, err
	}
	return chat.GetMessages(), format.Check(chat.GetVersion())
}

// reportsBy returns the latest reports that a user has made.
func (s *Service) reportsBy(ctx context.Context, reporterID string) (own []*accountv1.OwnReport, err error) {
	rows, err := sqlstore.Select(ctx, s.db, func(r *reportRow) []any { return []any{&r.userID, &r.complaint, &r.Micros} },
		`SELECT user_id, complaint, create_micros FROM reports WHERE reporter_id = $1 ORDER BY create_micros DESC LIMIT $2`, reporterID, maxExportedReports)
	for _, r := range rows {
		own = append(own, &accountv1.OwnReport{UserId: r.userID, Text: r.complaint, CreateTime: r.time()})
	}
	return own, err
}
