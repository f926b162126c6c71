package clubs

import (
	"context"
	"database/sql"
	"fmt"
	"maps"
	"slices"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	"github.com/corazones-online/corazones/internal/platform/users"
	"github.com/corazones-online/corazones/services/club/internal/members"
	"github.com/corazones-online/corazones/services/club/internal/seasons"
)

const (
	// sideCallTimeout is for a call to another role without which the answer is still good.
	sideCallTimeout = 2 * time.Second

	// Each minute, a replica asks account about up to checkedBatches of the users not asked about for checkInterval.
	checkInterval  = time.Hour
	checkedBatches = 4
)

// lookUp returns the users that exist. It takes deleted ones out of every club, and reports whether there were any.
func (c *Clubs) lookUp(ctx context.Context, userIDs ...string) (found map[string]*clusterv1.User, forgot bool, err error) {
	found = make(map[string]*clusterv1.User, len(userIDs))
	for batch := range slices.Chunk(userIDs, users.BatchSize) {
		answer, err := c.env.Account.GetUsers(ctx, &clusterv1.GetUsersRequest{UserIds: batch})
		if err != nil {
			return nil, false, fmt.Errorf("ask account for names: %w", err)
		}
		maps.Copy(found, answer.GetUsers())
		for _, id := range answer.GetDeletedIds() {
			if err := c.forget(ctx, id); err != nil {
				return nil, false, err
			}
			forgot = true
		}
	}
	return found, forgot, nil
}

// replaceDeletedOwners reports whether the clubs must be read again. While account is down, they stay as they are.
func (c *Clubs) replaceDeletedOwners(ctx context.Context, clubs ...club) bool {
	var ownerIDs []string
	for _, k := range clubs {
		if k.ownRole != members.Owner {
			ownerIDs = append(ownerIDs, k.ownerID)
		}
	}
	ctx, cancel := context.WithTimeout(ctx, sideCallTimeout)
	defer cancel()
	_, forgot, _ := c.lookUp(ctx, ownerIDs...)
	return forgot
}

// forget takes a deleted account out of its clubs and their seasons.
func (c *Clubs) forget(ctx context.Context, userID string) error {
	clubIDs, err := sqlstore.Strings(ctx, c.db, `SELECT club_id FROM club_members WHERE user_id = $1`, userID)
	if err != nil {
		return err
	}
	for _, clubID := range clubIDs {
		var goneIDs []string
		err := c.change(ctx, clubID, func(tx *sql.Tx, k club) (err error) {
			goneIDs, err = takeOut(ctx, tx, k, userID)
			return err
		})
		if err != nil && !refusal.NoSuchClub.Matches(err) {
			return err
		}
		c.tellLobby(ctx, slices.DeleteFunc(goneIDs, func(id string) bool { return id == userID })...)
	}
	if err := seasons.Forget(ctx, c.db, userID); err != nil {
		return err
	}
	_, err = c.db.ExecContext(ctx, `DELETE FROM club_users WHERE id = $1`, userID)
	return err
}

// checkAccounts finds the deleted accounts that no call has come across.
func (c *Clubs) checkAccounts(ctx context.Context) error {
	for range checkedBatches {
		now := time.Now()
		userIDs, err := sqlstore.Strings(ctx, c.db, `SELECT id FROM club_users WHERE check_time < $1 ORDER BY check_time LIMIT $2`,
			now.Add(-checkInterval).UnixMilli(), users.BatchSize)
		if len(userIDs) == 0 {
			return err
		}
		if _, _, err := c.lookUp(ctx, userIDs...); err != nil {
			return err
		}
		list, args := sqlstore.In(userIDs, now.UnixMilli())
		if _, err := c.db.ExecContext(ctx, `UPDATE club_users SET check_time = $1 WHERE id IN `+list, args...); err != nil {
			return err
		}
	}
	return nil
}

// tellLobby has lobby check again who may be in which room. The change stands even if lobby does not hear.
func (c *Clubs) tellLobby(ctx context.Context, goneIDs ...string) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), sideCallTimeout)
	defer cancel()
	for batch := range slices.Chunk(goneIDs, users.BatchSize) {
		if _, err := c.env.Lobby.NotifyRelations(ctx, &clusterv1.NotifyRelationsRequest{UserIds: batch}); err != nil {
			c.env.Log.Warn("lobby was not told who has left a club", "error", err)
			return
		}
	}
}
