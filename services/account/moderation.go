package account

import (
	"cmp"
	"context"
	"slices"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

var errNotModerator = refusal.NotModerator.New("Only this server's moderators may do this; its operator appoints them.")

// moderationAPI has the calls of moderators.
type moderationAPI struct {
	accountv1.UnimplementedModerationServiceServer
	*Service
}

// moderator returns the caller's id if they are one. It asks the database, so a dismissal holds at once.
func (s moderationAPI) moderator(ctx context.Context) (string, error) {
	u, err := s.callingUser(ctx)
	if err != nil || !u.moderator || u.isBanned() {
		return "", cmp.Or(err, error(errNotModerator))
	}
	return u.id, nil
}

// actingModerator does the same for a call that changes something, and counts it against their limit.
func (s moderationAPI) actingModerator(ctx context.Context) (string, error) {
	id, err := s.moderator(ctx)
	if err != nil {
		return "", err
	}
	return id, s.limiter.Pay(ctx, s.db, moderatorActs.Of(id))
}

func (s moderationAPI) ListReports(ctx context.Context, request *accountv1.ListReportsRequest) (*accountv1.ListReportsResponse, error) {
	moderatorID, err := s.moderator(ctx)
	if err != nil {
		return nil, err
	}
	return s.listReports(ctx, moderatorID, request)
}

func (s moderationAPI) CloseReport(ctx context.Context, request *accountv1.CloseReportRequest) (*accountv1.CloseReportResponse, error) {
	moderatorID, err := s.actingModerator(ctx)
	if err != nil {
		return nil, err
	}
	return &accountv1.CloseReportResponse{}, s.closeReport(ctx, moderatorID, request)
}

func (s moderationAPI) ListAccounts(ctx context.Context, request *accountv1.ListAccountsRequest) (*accountv1.ListAccountsResponse, error) {
	if _, err := s.moderator(ctx); err != nil {
		return nil, err
	}
	return s.listAccounts(ctx, request)
}

func (s moderationAPI) InspectUser(ctx context.Context, request *accountv1.InspectUserRequest) (*accountv1.InspectUserResponse, error) {
	if _, err := s.moderator(ctx); err != nil {
		return nil, err
	}
	u, err := s.userByIDOrName(ctx, request.GetUser())
	if err != nil {
		return nil, err
	}
	ctx, cancel := followUpContext(ctx)
	defer cancel()
	seat, _ := s.env.Lobby.FindTable(ctx, &clusterv1.FindTableRequest{UserId: u.id}) // a user can be dealt with while lobby is down
	return &accountv1.InspectUserResponse{Account: u.private(), TableId: seat.GetTableId()}, nil
}

func (s moderationAPI) MuteUser(ctx context.Context, request *accountv1.MuteUserRequest) (*accountv1.MuteUserResponse, error) {
	moderatorID, err := s.actingModerator(ctx)
	if err != nil {
		return nil, err
	}
	u, err := s.mute(ctx, moderatorID, request)
	return &accountv1.MuteUserResponse{Account: u.private()}, err
}

func (s moderationAPI) BanUser(ctx context.Context, request *accountv1.BanUserRequest) (*accountv1.BanUserResponse, error) {
	moderatorID, err := s.actingModerator(ctx)
	if err != nil {
		return nil, err
	}
	if request.GetBanned() && s.playsRatedGameWith(ctx, moderatorID, request.GetUser()) {
		return nil, refusal.CannotModerate.New("A ban would forfeit their rated game against you; mute them now, and ban them after it.")
	}
	u, err := s.ban(ctx, moderatorID, request)
	return &accountv1.BanUserResponse{Account: u.private()}, err
}

// playsRatedGameWith is false if lobby cannot say: the user must be bannable then too.
func (s moderationAPI) playsRatedGameWith(ctx context.Context, moderatorID, who string) bool {
	ctx, cancel := followUpContext(ctx)
	defer cancel()
	u, err := s.userByIDOrName(ctx, who)
	own, _ := s.env.Lobby.FindTable(ctx, &clusterv1.FindTableRequest{UserId: moderatorID})
	t := own.GetTable()
	return err == nil && t.GetRated() && t.GetState() == lobbyv1.TableState_TABLE_STATE_PLAYING &&
		slices.ContainsFunc(t.GetPlayers(), func(p *gamev1.Player) bool { return p.GetUserId() == u.id })
}

func (s moderationAPI) RenameUser(ctx context.Context, request *accountv1.RenameUserRequest) (*accountv1.RenameUserResponse, error) {
	moderatorID, err := s.actingModerator(ctx)
	if err != nil {
		return nil, err
	}
	u, err := s.rename(ctx, moderatorID, request)
	return &accountv1.RenameUserResponse{Account: u.private()}, err
}

func (s moderationAPI) EndTable(ctx context.Context, request *accountv1.EndTableRequest) (*accountv1.EndTableResponse, error) {
	moderatorID, err := s.actingModerator(ctx)
	if err != nil {
		return nil, err
	}
	a := &act{moderatorID: moderatorID, action: accountv1.Action_ACTION_END_TABLE, tableID: ids.Tidy(request.GetTableId())}
	if a.reason, err = readLine("reason", request.GetReason(), 0, maxReason); err != nil {
		return nil, err
	}
	// Hanging up must not be a way to end a table and stay out of the log.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), retellTimeout)
	defer cancel()
	ended, err := s.env.Lobby.EndTable(ctx, &clusterv1.EndTableRequest{TableId: a.tableID, ModeratorId: moderatorID})
	if err != nil || ended.GetAlreadyOver() {
		return &accountv1.EndTableResponse{}, err
	}
	return &accountv1.EndTableResponse{}, s.recordDone(ctx, a)
}

func (s moderationAPI) ListAuditLog(ctx context.Context, request *accountv1.ListAuditLogRequest) (*accountv1.ListAuditLogResponse, error) {
	if _, err := s.moderator(ctx); err != nil {
		return nil, err
	}
	return s.listAuditLog(ctx, request)
}
