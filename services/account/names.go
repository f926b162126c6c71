package account

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
)

var errNameTaken = refusal.UsernameTaken.New("Somebody has this username, or one that looks like it; choose another, or log in if it is yours.")

// checkNameFree refuses a reserved name, and saves a hash for one that is taken. A race is settled by claimName.
func (s *Service) checkNameFree(ctx context.Context, name string) error {
	if isReserved(name) {
		return errNameReserved
	}
	list, args := sqlstore.In(nameShapes(name))
	owners, err := sqlstore.Strings(ctx, s.db, `SELECT user_id FROM name_shapes WHERE shape IN `+list, args...)
	if len(owners) > 0 {
		return errNameTaken
	}
	return err
}

// claim runs a statement that changes nothing if a name is somebody else's.
func claim(ctx context.Context, tx *sql.Tx, statement string, args ...any) error {
	won, err := sqlstore.Changes(ctx, tx, statement, args...)
	if err == nil && !won {
		return errNameTaken
	}
	return err
}

// claimName keeps a user's name and its look-alikes from everybody else, for as long as the account lasts.
func claimName(ctx context.Context, tx *sql.Tx, u user) error {
	// Shapes come in order, so rivals cannot deadlock.
	for _, shape := range nameShapes(u.name) {
		if err := claim(ctx, tx, `
			INSERT INTO name_shapes AS held (shape, user_id) VALUES ($1, $2)
			ON CONFLICT (shape) DO UPDATE SET user_id = $2 WHERE held.user_id = $2`, shape, u.id); err != nil {
			return err
		}
	}
	// The claims have waited for any deletion of the name's last owner, so their mute is in view.
	return inheritMute(ctx, tx, u)
}

// setName gives a locked user another name, of which lobby is to be told.
func setName(ctx context.Context, tx *sql.Tx, u *user, name string) error {
	u.name, u.nameKey = name, []byte(nameKey(name))
	// The key before the shapes, as in insertUser, so that the two cannot deadlock.
	if _, err := tx.ExecContext(ctx, `UPDATE users SET username = $2, name_key = $3, search_key = $4, tell_time = $5 WHERE id = $1`,
		u.id, u.name, u.nameKey, searchKey(u.nameKey), nextTellTime()); sqlstore.IsDuplicate(err) {
		return errNameTaken
	} else if err != nil {
		return err
	}
	return claimName(ctx, tx, *u)
}

// withNumberedName tries a name with a random number after it, and a longer number each time that it is taken.
func withNumberedName(prefix string, try func(name string) error) error {
	err := error(errNameTaken)
	for least := int64(1000); errors.Is(err, errNameTaken) && least < 1e12; least *= 10 {
		err = try(fmt.Sprint(prefix, least+rand.Int64N(9*least)))
	}
	return err
}
