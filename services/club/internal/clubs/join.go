package clubs

import (
	"cmp"
	"context"
	"database/sql"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	"github.com/corazones-online/corazones/services/club/internal/members"
)

var (
	errGuest   = refusal.NotForGuests.New("Clubs are not for guests; register first.")
	errProgram = refusal.NoPrograms.New("A program can be a club's member, and nothing more.")
)

// JoinClub implements ClubService.
func (c *Clubs) JoinClub(ctx context.Context, request *clubv1.JoinClubRequest) (*clubv1.JoinClubResponse, error) {
	caller := auth.CallerOf(ctx)
	if caller.Guest {
		return nil, errGuest
	}
	k, err := c.findByRequest(ctx, request)
	if err == nil && k.ownRole == members.Outsider {
		k, err = c.join(ctx, k, ids.TidyCode(request.GetCode()))
	}
	if err != nil {
		return nil, err
	}
	shown, err := k.view()
	return &clubv1.JoinClubResponse{Club: shown}, err
}

func (c *Clubs) join(ctx context.Context, k club, code string) (joined club, err error) {
	if err := cmp.Or(k.checkEntry(code), c.checkLimit(ctx, joins)); err != nil {
		return joined, err
	}
	err = c.change(ctx, k.id, func(tx *sql.Tx, k club) error {
		if joined = k; k.ownRole != members.Outsider {
			return nil // a retry overtook this call
		}
		if err := k.checkEntry(code); err != nil {
			return err
		}
		if err := admit(ctx, tx, k.id, auth.CallerOf(ctx), members.Member); err != nil {
			return err
		}
		if joined, err = readClub(ctx, tx, "id", k.id); err != nil {
			return err
		}
		return c.pay(ctx, tx, joins)
	})
	return joined, err
}

// checkEntry refuses an outsider who may not come in.
func (k club) checkEntry(code string) error {
	switch {
	case !k.listed && code != k.code:
		return members.ErrNoSuchClub
	case k.removed:
		return refusal.RemovedByOrganiser.New("An organiser removed you from this club; only they can let you back.")
	case k.memberCount >= maxMembers:
		return refusal.ClubFull.New("This club has %d members, which is the most; try later.", maxMembers)
	}
	return nil
}

// LeaveClub implements ClubService.
func (c *Clubs) LeaveClub(ctx context.Context, request *clubv1.LeaveClubRequest) (*clubv1.LeaveClubResponse, error) {
	caller := auth.CallerOf(ctx)
	var goneIDs []string
	k, err := c.find(ctx, request.GetClubId())
	if err == nil && k.ownRole != members.Outsider {
		err = c.change(ctx, k.id, func(tx *sql.Tx, k club) (err error) {
			switch {
			case k.ownRole == members.Owner && caller.ByAPIToken:
				err = refusal.NotForAPITokens.New("An API token cannot give a club away; log in with the password to leave it.")
			case k.ownRole != members.Outsider:
				goneIDs, err = takeOut(ctx, tx, k, caller.UserID)
			}
			return err
		})
	}
	if err != nil && !refusal.NoSuchClub.Matches(err) {
		return nil, err
	}
	c.tellLobby(ctx, goneIDs...)
	return &clubv1.LeaveClubResponse{}, nil
}
