package clubs

import (
	"cmp"
	"context"
	"database/sql"
	"strings"

	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqllimit"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	"github.com/corazones-online/corazones/services/club/internal/members"
)

// find returns a club that has a living owner, whether or not the caller may know of it.
func (c *Clubs) find(ctx context.Context, typedID string) (club, error) {
	id := ids.Tidy(typedID)
	if !ids.Valid(id) {
		return club{}, members.ErrNoSuchClub
	}
	for {
		k, err := readClub(ctx, c.db, "id", id)
		if err != nil || !c.replaceDeletedOwners(ctx, k) {
			return k, err
		}
	}
}

// findAs returns a club in which the caller has at least a role.
func (c *Clubs) findAs(ctx context.Context, least clubv1.Role, typedID string) (club, error) {
	k, err := c.find(ctx, typedID)
	if err != nil {
		return k, err
	}
	return k, k.require(least)
}

// findByRequest returns the club that a request names by its code, or else by its id.
func (c *Clubs) findByRequest(ctx context.Context, request interface {
	GetClubId() string
	GetCode() string
},
) (club, error) {
	id, code := ids.Tidy(request.GetClubId()), ids.TidyCode(request.GetCode())
	switch {
	case code == "" && id == "":
		return club{}, refusal.BadRequest.New("Give the club's code, or its club_id.")
	case code == "":
		return c.findAs(ctx, members.Outsider, id)
	}
	k, err := club{}, error(members.ErrNoSuchClub)
	if len(code) == ids.CodeLength && !strings.ContainsRune(code, 0) { // PostgreSQL cannot compare a NUL
		k, err = readClub(ctx, c.db, "code", code)
	}
	switch {
	case refusal.NoSuchClub.Matches(err), err == nil && id != "" && id != k.id:
		return club{}, cmp.Or[error](c.pay(ctx, c.db, wrongCodes), members.ErrNoSuchClub)
	case err == nil && k.ownRole == members.Outsider:
		err = c.checkLimit(ctx, wrongCodes) // or a guesser could go on, and tell a right code by its answer
	}
	if err != nil {
		return club{}, err
	}
	return c.find(ctx, k.id)
}

// change runs a transaction that has a club locked, and gives it the club as it then is.
func (c *Clubs) change(ctx context.Context, clubID string, do func(*sql.Tx, club) error) error {
	return c.db.Transact(ctx, func(tx *sql.Tx) error {
		if err := members.Lock(ctx, c.db, tx, clubID); err != nil {
			return err
		}
		k, err := readClub(ctx, tx, "id", clubID)
		if err != nil {
			return err
		}
		return do(tx, k)
	})
}

// organise makes an organiser's change. Their role is checked again under the lock, as they may just have lost it.
func (c *Clubs) organise(ctx context.Context, clubID string, limit sqllimit.Limit, do func(*sql.Tx, club) error) error {
	if err := c.pay(ctx, c.db, limit); err != nil {
		return err
	}
	return c.change(ctx, clubID, func(tx *sql.Tx, k club) error {
		if err := k.require(members.Organiser); err != nil {
			return err
		}
		return do(tx, k)
	})
}
