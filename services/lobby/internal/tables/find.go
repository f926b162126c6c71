package tables

import (
	"context"

	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/services/lobby/internal/limit"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
)

// readID checks the table_id of a request that must have one.
func readID(typed string) (string, error) {
	switch id := ids.Tidy(typed); {
	case id == "":
		return "", refusal.BadRequest.New("Say which table, with table_id.")
	case !ids.Valid(id):
		return "", seating.ErrNoSuchTable
	default:
		return id, nil
	}
}

// Named reports whether a request names a table, by its id or its code.
func Named(id, code string) bool { return ids.Tidy(id) != "" || ids.TidyCode(code) != "" }

// Finder finds tables for users. Whether a private table exists shows neither in its answers nor in the
// rate limit.
type Finder struct {
	Tables  store.Tables
	Limiter limit.Limiter
}

// Find returns the table that an id, a code or both name, if the user may know of it.
func (f Finder) Find(ctx context.Context, userID, id, code string) (*seating.Table, error) {
	return f.find(ctx, f.Tables.Get, userID, id, code)
}

// Follow is Find for a link, which after a cancelled start leads to the table that replaces the one it names.
func (f Finder) Follow(ctx context.Context, userID, id, code string) (*seating.Table, error) {
	return f.find(ctx, f.Tables.Latest, userID, id, code)
}

func (f Finder) find(
	ctx context.Context, get func(context.Context, string) (*seating.Table, error), userID, id, code string,
) (t *seating.Table, err error) {
	code = ids.TidyCode(code)
	byID := code == "" || ids.Tidy(id) != ""
	if byID {
		if id, err = readID(id); err != nil {
			return nil, err
		}
		if t, err = get(ctx, id); err != nil || t != nil && t.KnownTo(userID) {
			return t, err
		}
	}
	if len(code) != ids.CodeLength {
		return nil, seating.ErrNoSuchTable
	}
	// A guess is paid for first and refunded if right, so that many at once cannot outrun the limit.
	if err := f.Limiter.Spend(ctx, limit.WrongCodes, userID); err != nil {
		return nil, err
	}
	if !byID {
		if id, err = f.Tables.IDByCode(ctx, code); err != nil {
			return nil, err
		}
		if t, err = f.Tables.Get(ctx, id); err != nil {
			return nil, err
		}
	}
	if t == nil || t.Code != code || t.HiddenFrom(userID) {
		return nil, seating.ErrNoSuchTable
	}
	return t, f.Limiter.Refund(ctx, limit.WrongCodes, userID)
}

// IDOrOwn returns the id that a user has typed, or that of their own table if they typed none.
func (f Finder) IDOrOwn(ctx context.Context, userID, typedID string) (string, error) {
	if ids.Tidy(typedID) != "" {
		return readID(typedID)
	}
	id, err := f.Tables.IDByUser(ctx, userID)
	if id == "" && err == nil {
		err = refusal.NotSeated.New("You have no seat; open or join a table first.")
	}
	return id, err
}
