package lobby

import (
	"context"
	"errors"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/limit"
	"github.com/corazones-online/corazones/services/lobby/internal/presence"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
)

var (
	errNoSuchUser = refusal.NoSuchUser.New("There is no such user; check the user_id.")
	errNoUserID   = refusal.BadRequest.New("Say which user, with user_id.")
)

// Invite offers somebody a seat at the caller's table.
func (s *Service) Invite(ctx context.Context, request *lobbyv1.InviteRequest) (*lobbyv1.InviteResponse, error) {
	caller, inviteeID := callerOf(ctx), ids.Tidy(request.UserId)
	if caller.Guest {
		return nil, refusal.NotForGuests.New("Guests cannot invite; send your table's link instead, or register.")
	}
	if inviteeID == "" || inviteeID == caller.UserId {
		return nil, refusal.BadRequest.New("Give the user_id of somebody else to invite.")
	}
	tableID, err := s.finder.IDOrOwn(ctx, caller.UserId, request.TableId)
	if err != nil {
		return nil, err
	}
	response := &lobbyv1.InviteResponse{}
	return response, s.limiter.Do(ctx, limit.Invitations, caller.UserId, func() error {
		user, err := getUser(ctx, s.env.Account, inviteeID)
		if err != nil {
			return err
		}
		if response.Presence, err = presence.Of(ctx, s.store, inviteeID); err != nil {
			return err
		}
		invitee := convert.Person(inviteeID, user)
		relations, err := s.env.Account.GetRelations(ctx, &clusterv1.GetRelationsRequest{UserId: caller.UserId})
		if err == nil {
			_, err = s.seats.Change(ctx, tableID, func(t *seating.Table) error { return t.Invite(caller, invitee, relations, s.store.Now()) })
		}
		return err
	})
}

// DeclineInvitation drops the caller's invitation to a table.
func (s *Service) DeclineInvitation(ctx context.Context, request *lobbyv1.DeclineInvitationRequest) (*lobbyv1.DeclineInvitationResponse, error) {
	_, err := s.seats.Change(ctx, request.TableId, func(t *seating.Table) error {
		t.Decline(callerOf(ctx).UserId, s.store.Now())
		return nil
	})
	if errors.Is(err, seating.ErrNoSuchTable) {
		err = nil
	}
	return &lobbyv1.DeclineInvitationResponse{}, err
}

// GetPresence says whether a user is online. A block changes nothing, since any other answer would give it away.
func (s *Service) GetPresence(ctx context.Context, request *lobbyv1.GetPresenceRequest) (*lobbyv1.GetPresenceResponse, error) {
	userID, response := ids.Tidy(request.UserId), &lobbyv1.GetPresenceResponse{}
	if userID == "" {
		return nil, errNoUserID
	}
	return response, s.limiter.Do(ctx, limit.Lookups, callerOf(ctx).UserId, func() error {
		_, err := getUser(ctx, s.env.Account, userID)
		if err == nil {
			response.Presence, err = presence.Of(ctx, s.store, userID)
		}
		return err
	})
}

// getUser asks account about somebody, or says NO_SUCH_USER.
func getUser(ctx context.Context, account clusterv1.AccountServiceClient, id string) (*clusterv1.User, error) {
	if !ids.Valid(id) {
		return nil, errNoSuchUser
	}
	response, err := account.GetUsers(ctx, &clusterv1.GetUsersRequest{UserIds: []string{id}})
	if err == nil && response.Users[id] == nil {
		err = errNoSuchUser
	}
	return response.GetUsers()[id], err
}
