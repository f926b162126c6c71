package clubs

import (
	"cmp"
	"context"
	"database/sql"
	"time"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	"github.com/corazones-online/corazones/services/club/internal/members"
	"github.com/corazones-online/corazones/services/club/internal/naming"
)

// CreateClub implements ClubService.
func (c *Clubs) CreateClub(ctx context.Context, request *clubv1.CreateClubRequest) (*clubv1.CreateClubResponse, error) {
	caller := auth.CallerOf(ctx)
	switch {
	case caller.Guest:
		return nil, errGuest
	case caller.Program:
		return nil, errProgram
	}
	// The id does not follow from the request, or a club's maker could make it again after its deletion, and read its games.
	key, err := naming.NewID("club", caller.UserID, request.GetRequestId())
	if err != nil {
		return nil, err
	}
	k, err := readClub(ctx, c.db, "request_key", key)
	if refusal.NoSuchClub.Matches(err) {
		k, err = c.create(ctx, key, request)
	}
	if err = cmp.Or(err, k.require(members.Outsider)); err != nil {
		return nil, err
	}
	shown, err := k.view()
	return &clubv1.CreateClubResponse{Club: shown}, err
}

func (c *Clubs) create(ctx context.Context, key string, request *clubv1.CreateClubRequest) (made club, err error) {
	caller := auth.CallerOf(ctx)
	k := club{id: ids.New(), code: ids.NewCode(), listed: request.GetListed()}
	if err := cmp.Or(k.setName(request.GetName()), k.setDescription(request.GetDescription()), k.setRules(request.GetRules())); err != nil {
		return made, err
	}
	if err := naming.CheckNotMuted(ctx, c.env.Account, caller.UserID); err != nil {
		return made, err
	}
	if err := c.checkLimit(ctx, newClubs); err != nil {
		return made, err
	}
	err = c.db.Transact(ctx, func(tx *sql.Tx) error {
		if err := members.LockUser(ctx, tx, caller.UserID); err != nil {
			return err
		}
		if made, err = readClub(ctx, tx, "request_key", key); !refusal.NoSuchClub.Matches(err) {
			return err // a retry overtook this call
		}
		if err := checkOwned(ctx, tx, caller.UserID); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `
			INSERT INTO club_clubs (id, request_key, code, name, description, listed, format, rules, member_count, create_time)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, 0, $9)`,
			k.id, key, k.code, k.name, k.description, k.listed, int64(k.format), k.rules, time.Now().UnixMilli()); err != nil {
			return err
		}
		if err := admit(ctx, tx, k.id, caller, members.Owner); err != nil {
			return err
		}
		if made, err = readClub(ctx, tx, "id", k.id); err != nil {
			return err
		}
		return c.pay(ctx, tx, newClubs)
	})
	if err == nil && made.id == k.id {
		c.created.Inc()
	}
	return made, err
}
