package clubs

import (
	"cmp"
	"context"
	"database/sql"
	"time"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	"github.com/corazones-online/corazones/services/club/internal/members"
)

// The functions here change who is in a club, which the transaction has locked.

// countClubs counts the clubs in which a user has at least a role.
func countClubs(ctx context.Context, tx *sql.Tx, userID string, least clubv1.Role) (count int, err error) {
	err = tx.QueryRowContext(ctx, `SELECT COUNT(*) FROM club_members WHERE user_id = $1 AND role >= $2`, userID, int64(least)).Scan(&count)
	return count, err
}

// checkOwned refuses one more club to a locked user who owns enough.
func checkOwned(ctx context.Context, tx *sql.Tx, userID string) error {
	if owned, err := countClubs(ctx, tx, userID, members.Owner); err != nil || owned < maxOwned {
		return err
	}
	return refusal.TooManyClubs.New("A user may own %d clubs; one must be handed over or deleted first.", maxOwned)
}

func admit(ctx context.Context, tx *sql.Tx, clubID string, user auth.Caller, as clubv1.Role) error {
	if err := members.LockUser(ctx, tx, user.UserID); err != nil {
		return err
	}
	if joined, err := countClubs(ctx, tx, user.UserID, members.Member); err != nil || joined >= maxJoined {
		return cmp.Or[error](err, refusal.TooManyClubs.New("You may be in %d clubs; leave one first.", maxJoined))
	}
	if _, err := tx.ExecContext(ctx, `INSERT INTO club_members (club_id, user_id, role, program, join_micros) VALUES ($1, $2, $3, $4, $5)`,
		clubID, user.UserID, int64(as), user.Program, time.Now().UnixMicro()); err != nil {
		return err
	}
	return countMembers(ctx, tx, clubID)
}

func countMembers(ctx context.Context, tx *sql.Tx, clubID string) error {
	_, err := tx.ExecContext(ctx, `UPDATE club_clubs SET member_count = (SELECT COUNT(*) FROM club_members WHERE club_id = $1 AND role > 0) WHERE id = $1`, clubID)
	return err
}

func setRole(ctx context.Context, tx *sql.Tx, clubID, userID string, to clubv1.Role) error {
	_, err := tx.ExecContext(ctx, `UPDATE club_members SET role = $3 WHERE club_id = $1 AND user_id = $2`, clubID, userID, int64(to))
	return err
}

// takeOut ends a membership, or a removal. An owner leaves the club to an heir, and without one it is deleted.
// It returns everybody who is out.
func takeOut(ctx context.Context, tx *sql.Tx, k club, userID string) (goneIDs []string, err error) {
	if userID == k.ownerID {
		heirs, err := sqlstore.Strings(ctx, tx, `
			SELECT user_id FROM club_members WHERE club_id = $1 AND user_id <> $2 AND role > 0 AND NOT program
			ORDER BY role DESC, join_micros, user_id LIMIT 1`, k.id, userID)
		if err != nil {
			return nil, err
		}
		if len(heirs) == 0 {
			return deleteClub(ctx, tx, k.id)
		}
		if err := setRole(ctx, tx, k.id, heirs[0], members.Owner); err != nil {
			return nil, err
		}
	}
	if _, err := tx.ExecContext(ctx, `
		INSERT INTO club_departures (club_id, user_id, join_micros, leave_micros)
		SELECT club_id, user_id, join_micros, CAST($3 AS BIGINT) FROM club_members WHERE club_id = $1 AND user_id = $2 AND role > 0`,
		k.id, userID, time.Now().UnixMicro()); err != nil {
		return nil, err
	}
	if _, err := tx.ExecContext(ctx, `DELETE FROM club_members WHERE club_id = $1 AND user_id = $2`, k.id, userID); err != nil {
		return nil, err
	}
	return []string{userID}, countMembers(ctx, tx, k.id)
}

// keepOut bars somebody who is not in a club. Past maxRemoved, the earliest may come back.
func keepOut(ctx context.Context, tx *sql.Tx, clubID, userID string) error {
	if _, err := tx.ExecContext(ctx, `
		INSERT INTO club_members (club_id, user_id, role, program, join_micros) VALUES ($1, $2, 0, FALSE, $3) ON CONFLICT DO NOTHING`,
		clubID, userID, time.Now().UnixMicro()); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, `
		DELETE FROM club_members WHERE club_id = $1 AND role = 0 AND join_micros <= (
			SELECT join_micros FROM club_members WHERE club_id = $1 AND role = 0 ORDER BY join_micros DESC LIMIT 1 OFFSET $2)`, clubID, maxRemoved)
	return err
}
