// Package members says what a user may do in a club.
package members

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/corazones-online/corazones/internal/platform/format"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
)

// The roles. Each may do all that those before it may.
const (
	Outsider  = clubv1.Role_ROLE_UNSPECIFIED
	Member    = clubv1.Role_ROLE_MEMBER
	Organiser = clubv1.Role_ROLE_ORGANISER
	Owner     = clubv1.Role_ROLE_OWNER
)

// ErrNoSuchClub is also the answer for a club that the caller is not in.
var ErrNoSuchClub = refusal.NoSuchClub.New("There is no such club, or you are not in it. Check the id or the code.")

// RoleOf returns a user's role. Everybody is an Outsider to a club that does not exist.
func RoleOf(ctx context.Context, q sqlstore.Querier, clubID, userID string) (role clubv1.Role, err error) {
	if !ids.Valid(clubID) || !ids.Valid(userID) {
		return Outsider, nil
	}
	err = q.QueryRowContext(ctx, `SELECT role FROM club_members WHERE club_id = $1 AND user_id = $2`, clubID, userID).Scan(&role)
	if errors.Is(err, sql.ErrNoRows) {
		return Outsider, nil
	}
	return role, err
}

// Require refuses a user who has less than a role.
func Require(ctx context.Context, q sqlstore.Querier, clubID, userID string, least clubv1.Role) error {
	role, err := RoleOf(ctx, q, clubID, userID)
	if err != nil {
		return err
	}
	return Check(role, least)
}

// Check refuses a role that is less than another.
func Check(role, least clubv1.Role) error {
	switch {
	case role >= least:
		return nil
	case role == Outsider:
		return ErrNoSuchClub
	case least == Owner:
		return refusal.NotOrganiser.New("Only the club's owner may do this.")
	}
	return refusal.NotOrganiser.New("Only the club's organisers may do this; ask one of them.")
}

// Lock has the changes to a club, its members and its seasons take turns.
func Lock(ctx context.Context, db *sqlstore.DB, tx *sql.Tx, clubID string) error {
	err := tx.QueryRowContext(ctx, `SELECT id FROM club_clubs WHERE id = $1`+db.ForUpdate(), clubID).Scan(&clubID)
	if errors.Is(err, sql.ErrNoRows) {
		return ErrNoSuchClub
	}
	return err
}

// LockUser has a user's changes take turns, so that calls made at once cannot pass a bound on what one user has.
func LockUser(ctx context.Context, tx sqlstore.Querier, userID string) error {
	_, err := tx.ExecContext(ctx, `
		INSERT INTO club_users AS u (id, check_time) VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET check_time = u.check_time`,
		userID, time.Now().UnixMilli())
	return err
}

// Rules returns the rules by which a club's members play unless they choose others.
func Rules(ctx context.Context, q sqlstore.Querier, clubID string) (*gamev1.Rules, error) {
	var version uint32
	var stored []byte
	switch err := q.QueryRowContext(ctx, `SELECT format, rules FROM club_clubs WHERE id = $1`, clubID).Scan(&version, &stored); {
	case errors.Is(err, sql.ErrNoRows):
		return nil, ErrNoSuchClub
	case err != nil:
		return nil, err
	}
	rules := new(gamev1.Rules)
	return rules, errors.Join(format.Check(version), proto.Unmarshal(stored, rules))
}
