package client

import (
	"context"
	"math/rand/v2"
	"path"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
)

const (
	firstPause   = 50 * time.Millisecond
	longestPause = 2 * time.Second
	retryTime    = 30 * time.Second
)

func retry(
	ctx context.Context, method string, request, response any, conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption,
) error {
	var pauses pauses
	for start := time.Now(); ; {
		err := invoke(ctx, method, request, response, conn, options...)
		if status.Code(err) != codes.Unavailable || !repeatable(method, request) || time.Since(start)+RetryAfter(err) > retryTime {
			return err
		}
		if err := pauses.wait(ctx, err); err != nil {
			return err
		}
	}
}

// repeatable reports whether a call does no harm if it arrives twice. One that is not named here is
// taken to do harm.
func repeatable(method string, request any) bool {
	switch r := request.(type) {
	case *tablev1.PassCardsRequest:
		return r.GetTurn() != ""
	case *tablev1.PlayCardRequest:
		return r.GetTurn() != ""
	case *lobbyv1.AddBotRequest:
		return r.GetSeat() != gamev1.Seat_SEAT_UNSPECIFIED
	case *lobbyv1.RemovePlayerRequest:
		return r.GetUserId() != ""
	case *lobbyv1.SendChatRequest,
		*clubv1.CreateClubRequest, *clubv1.CreateSeasonRequest, *clubv1.SeatMembersRequest, *tournamentv1.CreateTournamentRequest:
		return r.(interface{ GetRequestId() string }).GetRequestId() != ""
	case *clubv1.SetRoleRequest:
		return r.GetRole() != clubv1.Role_ROLE_OWNER // after which the caller may set no role
	case *tablev1.ReadyRequest,
		*lobbyv1.OpenTableRequest, *lobbyv1.JoinTableRequest, *lobbyv1.LeaveTableRequest, *lobbyv1.RematchRequest,
		*lobbyv1.InviteRequest, *lobbyv1.DeclineInvitationRequest,
		*accountv1.RefreshRequest, *accountv1.EndSessionRequest, *accountv1.SearchUsersRequest,
		*accountv1.AddFriendRequest, *accountv1.RemoveFriendRequest, *accountv1.BlockUserRequest, *accountv1.UnblockUserRequest,
		*accountv1.RevokeApiTokenRequest, *accountv1.ReportUserRequest, *accountv1.ExportAccountRequest,
		*clubv1.JoinClubRequest, *clubv1.UpdateClubRequest, *clubv1.LeaveClubRequest, *clubv1.RemoveMemberRequest,
		*clubv1.UpdateSeasonRequest, *clubv1.DeleteSeasonRequest, *clubv1.ExportSeasonRequest,
		*tournamentv1.UpdateTournamentRequest, *tournamentv1.JoinTournamentRequest, *tournamentv1.StartTournamentRequest,
		*tournamentv1.WithdrawRequest, *tournamentv1.RemoveEntrantRequest, *tournamentv1.EndTournamentRequest, *tournamentv1.CancelTournamentRequest,
		*tournamentv1.ExportStandingsRequest, *tournamentv1.CompareHandRequest, *tournamentv1.PlayDailyRequest:
		return true
	}
	name := path.Base(method)
	return strings.HasPrefix(name, "Get") || strings.HasPrefix(name, "List")
}

// pauses spaces the tries of one call: further apart each time, and at random, so that the clients of a
// server that went away do not all come back together.
type pauses struct{ last time.Duration }

// wait pauses after a failure. If ctx ends first, its error still says what the failure was.
func (p *pauses) wait(ctx context.Context, failure error) error {
	p.last = min(max(2*p.last, firstPause), longestPause)
	select {
	case <-time.After(RetryAfter(failure) + p.last/2 + rand.N(p.last/2)):
		return nil
	case <-ctx.Done():
		return status.Errorf(status.FromContextError(ctx.Err()).Code(), "%v, after: %s", ctx.Err(), status.Convert(failure).Message())
	}
}

// wasReset reports how gRPC shows a proxy that has lost its server, or has cut a stream short. Only the
// message tells a proxy's cancellation from the caller's own.
func wasReset(err error) bool {
	s := status.Convert(err)
	return s.Code() == codes.Internal && Reason(err) == "" || s.Code() == codes.Canceled && strings.Contains(s.Message(), "RST_STREAM")
}
