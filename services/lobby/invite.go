package lobby

import (
	"context"
	"errors"
	"slices"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

const (
	invitationLife = 10 * time.Minute
	// maxInvitations bounds both those from one table and those to one user.
	maxInvitations = 20
)

var errNoSuchUser = refusal.NoSuchUser.New("There is no such user; check the user_id.")

// Invite offers somebody a seat at the caller's table.
func (s *Service) Invite(ctx context.Context, request *lobbyv1.InviteRequest) (_ *lobbyv1.InviteResponse, err error) {
	caller, guestID := auth.CallerOf(ctx), ids.Tidy(request.UserId)
	if guestID == "" || guestID == caller.UserID {
		return nil, refusal.BadRequest.New("Give the user_id of somebody else to invite.")
	}
	tableID, err := s.tableOrOwn(ctx, request.TableId, caller.UserID)
	if err != nil {
		return nil, err
	}
	if err := s.spend(ctx, inviteLimit, caller.UserID, 1); err != nil {
		return nil, err
	}
	defer func() { s.refundOutage(ctx, inviteLimit, caller.UserID, err) }()
	if _, err := s.user(ctx, guestID); err != nil {
		return nil, err
	}
	relations, err := s.env.Account.GetRelations(ctx, &clusterv1.GetRelationsRequest{UserId: caller.UserID})
	if err != nil {
		return nil, err
	}
	_, err = s.store.change(ctx, tableID, func(_ *txn, t *table) error {
		switch {
		case !t.live() || !t.knownTo(caller.UserID):
			return errNoSuchTable
		case !t.holds(caller.UserID):
			return errNotSeated
		case t.holds(guestID):
			return nil
		case t.State != waiting:
			return errStarted
		case slices.Contains(relations.BlockedIds, guestID):
			return refusal.CannotInvite.New("You block this user; unblock them first.")
		case slices.Contains(relations.BlockerIds, guestID):
			return nil // nobody learns that they are blocked
		}
		return t.invite(&storedv1.TableInvitation{
			UserId: guestID, Sender: personFor(caller), ExpireTime: s.store.in(invitationLife),
			Challenge: !slices.Contains(relations.FriendIds, guestID),
		})
	})
	return &lobbyv1.InviteResponse{}, err
}

// DeclineInvitation drops the caller's invitation to a table.
func (s *Service) DeclineInvitation(ctx context.Context, request *lobbyv1.DeclineInvitationRequest) (*lobbyv1.DeclineInvitationResponse, error) {
	tableID, err := readTableID(request.TableId)
	if err == nil {
		_, err = s.store.change(ctx, tableID, func(_ *txn, t *table) error {
			t.uninvite(auth.CallerOf(ctx).UserID)
			return nil
		})
	}
	if errors.Is(err, errNoSuchTable) {
		err = nil
	}
	return &lobbyv1.DeclineInvitationResponse{}, err
}

func (s *Service) tableOrOwn(ctx context.Context, typed, userID string) (string, error) {
	if ids.Tidy(typed) != "" {
		return readTableID(typed)
	}
	id, err := s.store.lookUp(ctx, s.store.keys.seat(userID))
	if id == "" && err == nil {
		err = refusal.NotSeated.New("You have no seat; open or join a table first.")
	}
	return id, err
}

// user asks account about somebody, or says NO_SUCH_USER.
func (s *Service) user(ctx context.Context, id string) (*clusterv1.User, error) {
	if !ids.Valid(id) {
		return nil, errNoSuchUser
	}
	response, err := s.env.Account.GetUsers(ctx, &clusterv1.GetUsersRequest{UserIds: []string{id}})
	if err == nil && response.Users[id] == nil {
		err = errNoSuchUser
	}
	return response.GetUsers()[id], err
}

// invitationsTo lists the invitations that a user can accept, newest first.
func (s *store) invitationsTo(ctx context.Context, userID string) (list []*lobbyv1.Invitation, err error) {
	tableIDs, err := s.redis.ZRevRange(ctx, s.keys.invited(userID), 0, -1).Result()
	if err != nil {
		return nil, err
	}
	tables, err := s.tables(ctx, tableIDs)
	for _, t := range tables {
		if offer := t.invitation(userID); t.State == waiting && offer.GetExpireTime() > s.now() {
			list = append(list, &lobbyv1.Invitation{
				Table: t.view(userID), Sender: offer.Sender, Challenge: offer.Challenge,
				RematchOfTableId: offer.RematchOf, ExpireTime: convert.Time(offer.ExpireTime),
			})
		}
	}
	return list, err
}

// acceptedTooLate reports whether a table that invited a user has started without them. That is all
// that they may still learn of a private one.
func (s *store) acceptedTooLate(ctx context.Context, tableID, userID string) bool {
	t, _ := s.table(ctx, tableID)
	return t != nil && t.State == playing && t.invitation(userID) != nil
}

// invitation returns a user's invitation, or nil. It is kept after the start.
func (t *table) invitation(userID string) *storedv1.TableInvitation {
	for _, invitation := range t.Invitations {
		if invitation.UserId == userID {
			return invitation
		}
	}
	return nil
}

// offers lists the invitations that can still be accepted.
func (t *table) offers() []*storedv1.TableInvitation {
	if t.State != waiting {
		return nil
	}
	return t.Invitations
}

// invite replaces any earlier invitation but a rematch's, since the guest may not be shown that one: it
// may have lapsed, been crowded out by newer ones, or come from somebody whom they block.
func (t *table) invite(invitation *storedv1.TableInvitation) error {
	guestID := invitation.UserId
	if t.keepsSeatFor(guestID) {
		return nil
	}
	t.uninvite(guestID)
	switch {
	case slices.Contains(t.BarredIds, guestID) && invitation.Sender.UserId != t.HostId:
		return refusal.NotHost.New("The host removed this player, and only the host can invite them back.")
	case len(t.Invitations) >= maxInvitations:
		return refusal.CannotInvite.New("This table has %d open invitations; wait for some answers.", maxInvitations)
	}
	t.BarredIds = slices.DeleteFunc(t.BarredIds, func(id string) bool { return id == guestID })
	t.Invitations = append(t.Invitations, invitation)
	return nil
}

func (t *table) uninvite(userID string) {
	t.Invitations = slices.DeleteFunc(t.Invitations, func(i *storedv1.TableInvitation) bool { return i.UserId == userID })
}
