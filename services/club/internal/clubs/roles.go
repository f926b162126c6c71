package clubs

import (
	"context"
	"database/sql"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	"github.com/corazones-online/corazones/services/club/internal/members"
)

func errNotMember(userID string) error {
	refused := refusal.NotMember.New("That user is not in the club; choose one from ListMembers.")
	if ids.Valid(userID) {
		return refused.With(map[string]string{"user_id": userID})
	}
	return refused
}

// findOrganised returns a club that the caller organises, and the account of the user whom they name, if it exists.
func (c *Clubs) findOrganised(ctx context.Context, clubID, userID string) (club, *clusterv1.User, error) {
	k, err := c.findAs(ctx, members.Organiser, clubID)
	if err != nil {
		return k, nil, err
	}
	found, _, err := c.lookUp(ctx, userID)
	if err == nil && found[userID] == nil {
		err = errNotMember(userID)
	}
	return k, found[userID], err
}

// SetRole implements ClubService.
func (c *Clubs) SetRole(ctx context.Context, request *clubv1.SetRoleRequest) (*clubv1.SetRoleResponse, error) {
	userID, to := ids.Tidy(request.GetUserId()), request.GetRole()
	k, user, err := c.findOrganised(ctx, request.GetClubId(), userID)
	if err != nil {
		return nil, err
	}
	if to < members.Member || to > members.Owner {
		return nil, refusal.BadRequest.New("Choose ROLE_MEMBER, ROLE_ORGANISER or ROLE_OWNER. RemoveMember takes somebody out.")
	}
	return &clubv1.SetRoleResponse{}, c.organise(ctx, k.id, changes, func(tx *sql.Tx, k club) error {
		switch from, err := members.RoleOf(ctx, tx, k.id, userID); {
		case err != nil:
			return err
		case from == members.Owner && to == members.Owner: // a retry, by who is now an organiser
			return nil
		case k.ownRole != members.Owner:
			return k.require(members.Owner)
		case from == members.Outsider:
			return errNotMember(userID)
		case from == members.Owner:
			return refusal.BadRequest.New("A club needs an owner; give ROLE_OWNER to another member instead.")
		case user.GetProgram() && to != members.Member:
			return errProgram
		case to == members.Owner:
			return handOver(ctx, tx, k, userID)
		}
		return setRole(ctx, tx, k.id, userID, to)
	})
}

func handOver(ctx context.Context, tx *sql.Tx, k club, userID string) error {
	if err := members.LockUser(ctx, tx, userID); err != nil {
		return err
	}
	if err := checkOwned(ctx, tx, userID); err != nil {
		return err
	}
	if err := setRole(ctx, tx, k.id, k.ownerID, members.Organiser); err != nil {
		return err
	}
	return setRole(ctx, tx, k.id, userID, members.Owner)
}

// RemoveMember implements ClubService. It also keeps out somebody who has left, or leaving first would get round it.
func (c *Clubs) RemoveMember(ctx context.Context, request *clubv1.RemoveMemberRequest) (*clubv1.RemoveMemberResponse, error) {
	userID := ids.Tidy(request.GetUserId())
	k, _, err := c.findOrganised(ctx, request.GetClubId(), userID)
	if err != nil {
		return nil, err
	}
	if userID == auth.CallerOf(ctx).UserID {
		return nil, refusal.BadRequest.New("You cannot remove yourself; use LeaveClub.")
	}
	var goneIDs []string
	err = c.organise(ctx, k.id, changes, func(tx *sql.Tx, k club) error {
		had, err := members.RoleOf(ctx, tx, k.id, userID)
		switch {
		case err != nil:
		case had >= k.ownRole:
			err = refusal.NotOrganiser.New("Only the club's owner may remove an organiser, and nobody may remove the owner.")
		case had != members.Outsider || request.GetMayReturn():
			goneIDs, err = takeOut(ctx, tx, k, userID)
		}
		if err != nil || request.GetMayReturn() {
			return err
		}
		if err := members.LockUser(ctx, tx, userID); err != nil { // which has them checked for deletion
			return err
		}
		return keepOut(ctx, tx, k.id, userID)
	})
	if err != nil {
		return nil, err
	}
	c.tellLobby(ctx, goneIDs...)
	return &clubv1.RemoveMemberResponse{}, nil
}
