package clubs

import (
	"cmp"
	"context"
	"database/sql"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/audit"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	"github.com/corazones-online/corazones/internal/platform/users"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	"github.com/corazones-online/corazones/services/club/internal/members"
)

// DeleteClub implements ClubService.
func (c *Clubs) DeleteClub(ctx context.Context, request *clubv1.DeleteClubRequest) (*clubv1.DeleteClubResponse, error) {
	k, err := c.find(ctx, request.GetClubId())
	if err != nil {
		return nil, err
	}
	callerID, moderating := auth.CallerOf(ctx).UserID, false
	if refused := k.require(members.Owner); refused != nil {
		found, err := users.Find(ctx, c.env.Account, callerID)
		if moderating = found[callerID].GetModerator(); !moderating {
			return nil, cmp.Or(err, refused)
		}
	}
	var goneIDs []string
	err = c.change(ctx, k.id, func(tx *sql.Tx, k club) (err error) {
		if err := k.require(members.Owner); err != nil && !moderating {
			return err
		}
		goneIDs, err = deleteClub(ctx, tx, k.id)
		return err
	})
	if err != nil {
		return nil, err
	}
	if moderating {
		audit.Record(ctx, c.env, &clusterv1.RecordActRequest{
			Action: accountv1.Action_ACTION_DELETE_CLUB, ModeratorId: callerID, UserId: k.ownerID, SubjectId: k.id, SubjectName: k.name,
		})
	}
	c.tellLobby(ctx, goneIDs...)
	return &clubv1.DeleteClubResponse{}, nil
}

// deleteClub deletes a locked club, and returns who was in it.
func deleteClub(ctx context.Context, tx *sql.Tx, clubID string) (goneIDs []string, err error) {
	if goneIDs, err = sqlstore.Strings(ctx, tx, `SELECT user_id FROM club_members WHERE club_id = $1 AND role > 0`, clubID); err == nil {
		_, err = tx.ExecContext(ctx, `DELETE FROM club_clubs WHERE id = $1`, clubID)
	}
	return goneIDs, err
}
