package account

import (
	"context"
	"crypto/rand"
	"database/sql"
	"strings"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

// randomPassword returns a password for the operator to pass on, and its hash.
func (s *Service) randomPassword(ctx context.Context) (password, hash string, err error) {
	password = strings.ToLower(rand.Text()[:16]) // 80 bits, with no 0 or 1 to misread
	hash, err = s.hasher.hash(ctx, password)
	return password, hash, err
}

func (s clusterAPI) AddUser(ctx context.Context, request *clusterv1.AddUserRequest) (*clusterv1.AddUserResponse, error) {
	name, err := parseUsername(request.GetUsername())
	if err != nil {
		return nil, err
	}
	password, hash, err := s.randomPassword(ctx)
	if err != nil {
		return nil, err
	}
	u := newUser(name)
	u.passwordHash, u.program = hash, request.GetProgram()
	a := &act{action: accountv1.Action_ACTION_ADD_USER, userID: u.id}
	err = s.db.Transact(ctx, func(tx *sql.Tx) error {
		if err := insertUser(ctx, tx, u); err != nil {
			return err
		}
		if _, err := nextBatch(ctx, tx); err != nil {
			return err
		}
		return a.record(ctx, tx)
	})
	if err != nil {
		return nil, err
	}
	s.logAct(a)
	return &clusterv1.AddUserResponse{Username: name, Password: password}, nil
}

// ResetPassword also takes away what somebody who had the old password may have made with it.
func (s clusterAPI) ResetPassword(ctx context.Context, request *clusterv1.ResetPasswordRequest) (*clusterv1.ResetPasswordResponse, error) {
	password, hash, err := s.randomPassword(ctx)
	if err != nil {
		return nil, err
	}
	u, err := s.actOn(ctx, request.GetUser(), &act{action: accountv1.Action_ACTION_RESET_PASSWORD}, func(tx *sql.Tx, u user) ([]string, error) {
		if u.guest {
			return nil, refusal.NotForGuests.New("This user is a guest, and has no password; they can register.")
		}
		if _, err := tx.ExecContext(ctx, `UPDATE users SET recovery_hash = '', recovery_time = 0 WHERE id = $1`, u.id); err != nil {
			return nil, err
		}
		if err := setPassword(ctx, tx, u.id, hash, ""); err != nil {
			return nil, err
		}
		return deleteSessionsAndTokens(ctx, tx, u.id)
	})
	return &clusterv1.ResetPasswordResponse{Username: u.name, Password: password}, err
}

func (s clusterAPI) SetModerator(ctx context.Context, request *clusterv1.SetModeratorRequest) (*clusterv1.SetModeratorResponse, error) {
	a := &act{action: accountv1.Action_ACTION_REMOVE_MODERATOR}
	if request.GetModerator() {
		a.action = accountv1.Action_ACTION_ADD_MODERATOR
	}
	u, err := s.actOn(ctx, request.GetUser(), a, func(tx *sql.Tx, u user) ([]string, error) {
		if u.guest || u.program {
			return nil, refusal.BadRequest.New("Only a registered person can be a moderator, and this user is a guest or a program.")
		}
		if _, err := tx.ExecContext(ctx, `UPDATE users SET moderator = $2 WHERE id = $1`, u.id, request.GetModerator()); err != nil {
			return nil, err
		}
		_, err := nextBatch(ctx, tx)
		return nil, err
	})
	return &clusterv1.SetModeratorResponse{Username: u.name}, err
}

func (s clusterAPI) SetBan(ctx context.Context, request *clusterv1.SetBanRequest) (*clusterv1.SetBanResponse, error) {
	u, err := s.ban(ctx, theOperator,
		&accountv1.BanUserRequest{User: request.GetUser(), Banned: request.GetBanned(), Duration: request.GetDuration(), Reason: request.GetReason()})
	return &clusterv1.SetBanResponse{Username: u.name, BanEndTime: timeIfSet(u.banEndTime)}, err
}

func (s clusterAPI) SetMute(ctx context.Context, request *clusterv1.SetMuteRequest) (*clusterv1.SetMuteResponse, error) {
	u, err := s.mute(ctx, theOperator, &accountv1.MuteUserRequest{User: request.GetUser(), Duration: request.GetDuration(), Reason: request.GetReason()})
	return &clusterv1.SetMuteResponse{Username: u.name, MuteEndTime: timeIfSet(u.muteEndTime)}, err
}

func (s clusterAPI) SetUsername(ctx context.Context, request *clusterv1.SetUsernameRequest) (*clusterv1.SetUsernameResponse, error) {
	u, err := s.rename(ctx, theOperator, request.GetRename())
	return &clusterv1.SetUsernameResponse{Username: u.name}, err
}

func (s clusterAPI) DismissReport(ctx context.Context, request *clusterv1.DismissReportRequest) (*clusterv1.DismissReportResponse, error) {
	return &clusterv1.DismissReportResponse{}, s.closeReport(ctx, theOperator, request.GetClose())
}

func (s clusterAPI) RecordAct(ctx context.Context, request *clusterv1.RecordActRequest) (*clusterv1.RecordActResponse, error) {
	return &clusterv1.RecordActResponse{}, s.recordDone(ctx, &act{
		moderatorID: request.GetModeratorId(), action: request.GetAction(), userID: request.GetUserId(), tableID: request.GetTableId(),
		subjectID: request.GetSubjectId(), subjectName: request.GetSubjectName(),
	})
}

func (s clusterAPI) FindAccount(ctx context.Context, request *clusterv1.FindAccountRequest) (*clusterv1.FindAccountResponse, error) {
	u, err := s.userByIDOrName(ctx, request.GetUser())
	return &clusterv1.FindAccountResponse{Account: u.private()}, err
}

func (s clusterAPI) ShowAccounts(ctx context.Context, request *clusterv1.ShowAccountsRequest) (*clusterv1.ShowAccountsResponse, error) {
	page, err := s.listAccounts(ctx, request.GetQuery())
	return &clusterv1.ShowAccountsResponse{Page: page}, err
}

func (s clusterAPI) ShowReports(ctx context.Context, request *clusterv1.ShowReportsRequest) (*clusterv1.ShowReportsResponse, error) {
	page, err := s.listReports(ctx, theOperator, request.GetQuery())
	return &clusterv1.ShowReportsResponse{Page: page}, err
}

func (s clusterAPI) ShowAuditLog(ctx context.Context, request *clusterv1.ShowAuditLogRequest) (*clusterv1.ShowAuditLogResponse, error) {
	page, err := s.listAuditLog(ctx, request.GetQuery())
	return &clusterv1.ShowAuditLogResponse{Page: page}, err
}
