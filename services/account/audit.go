package account

import (
	"cmp"
	"context"
	"errors"
	"math"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/paging"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

const auditLifetime = 2 * 365 * 24 * time.Hour

// moment is a place in a list that goes back in time. Microseconds keep one person's acts in order.
type moment struct {
	Micros int64
	ID     string
}

func (m moment) time() *timestamppb.Timestamp { return timestamppb.New(time.UnixMicro(m.Micros)) }

func (a *act) record(ctx context.Context, q sqlstore.Querier) error {
	_, err := q.ExecContext(ctx, `
		INSERT INTO audit_log (create_micros, id, moderator_id, action, user_id, table_id, end_time, former_name, reason, subject_id, subject_name)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)`,
		time.Now().UnixMicro(), ids.New(), a.moderatorID, int64(a.action), a.userID, a.tableID, a.endTime, a.formerName, a.reason, a.subjectID, a.subjectName)
	return err
}

// recordDone puts in the log what another role has done, even if whoever asked for it has hung up.
func (s *Service) recordDone(ctx context.Context, a *act) error {
	s.logAct(a)
	ctx, cancel := followUpContext(ctx)
	defer cancel()
	return a.record(ctx, s.db)
}

type auditRow struct {
	moment
	act
}

func (r *auditRow) columns() []any {
	return []any{&r.Micros, &r.ID, &r.moderatorID, &r.action, &r.userID, &r.tableID, &r.endTime, &r.formerName, &r.reason, &r.subjectID, &r.subjectName}
}

func (s *Service) listAuditLog(ctx context.Context, request *accountv1.ListAuditLogRequest) (*accountv1.ListAuditLogResponse, error) {
	after := moment{Micros: math.MaxInt64}
	size, err := paging.Read(request, &after)
	if err != nil {
		return nil, err
	}
	condition, args := `TRUE`, []any{after.Micros, after.ID, size + 1}
	if who := strings.TrimSpace(request.GetUser()); who != "" {
		// An id that finds nobody may be a deleted account's.
		u, err := s.userByIDOrName(ctx, who)
		if err != nil && (!errors.Is(err, errNoSuchUser) || !ids.Valid(who)) {
			return nil, err
		}
		condition, args = `user_id = $4`, append(args, cmp.Or(u.id, who))
	}
	rows, err := sqlstore.Select(ctx, s.db, (*auditRow).columns, `
		SELECT create_micros, id, moderator_id, action, user_id, table_id, end_time, former_name, reason, subject_id, subject_name FROM audit_log
		WHERE (create_micros, id) < ($1, $2) AND `+condition+` ORDER BY create_micros DESC, id DESC LIMIT $3`, args...)
	if err != nil {
		return nil, err
	}
	rows, next := paging.Cut(rows, size, func(r auditRow) moment { return r.moment })
	var named []string
	for _, r := range rows {
		named = append(named, r.moderatorID, r.userID)
	}
	users, err := s.usersByID(ctx, named)
	userOf := func(id string) *accountv1.User {
		if id == "" {
			return nil
		}
		return cmp.Or(users[id].public(), &accountv1.User{Id: id})
	}
	response := &accountv1.ListAuditLogResponse{NextPageToken: next}
	for _, r := range rows {
		response.Entries = append(response.Entries, &accountv1.AuditEntry{
			Time: r.time(), Moderator: userOf(r.moderatorID), Action: r.action, User: userOf(r.userID), TableId: r.tableID,
			EndTime: timeIfSet(r.endTime), FormerUsername: r.formerName, Reason: r.reason, SubjectId: r.subjectID, SubjectName: r.subjectName,
		})
	}
	return response, err
}
