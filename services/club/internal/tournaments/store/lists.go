package store

import (
	"context"
	"fmt"

	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	"github.com/corazones-online/corazones/services/club/internal/formats"
)

var (
	unfinished = fmt.Sprintf(`state IN (%d, %d)`, Open, Running)
	finished   = fmt.Sprintf(`state = %d`, Finished)
	listTime   = fmt.Sprintf(`CASE WHEN start_time = 0 THEN create_time + %d ELSE start_time END`, lapseAfter.Milliseconds())
	// visible is true of the tournaments that the user $1 may know of.
	visible = `(club_id = '' OR club_id IN (SELECT club_id FROM club_members WHERE user_id = $1 AND role > 0))`
)

// Position is where a page of tournaments ended.
type Position struct {
	Time int64
	ID   string
}

// Position returns a tournament's place in the list that has it.
func (t *Tournament) Position() Position {
	if t.State == Finished {
		return Position{t.EndTime, t.ID}
	}
	return Position{t.ListTime(), t.ID}
}

// Page asks for the finished tournaments, latest first, or for those that are open or running, soonest first.
type Page struct {
	Finished bool
	After    Position
	Limit    int
}

// OfClub lists a club's tournaments, or with no id the whole server's.
func (r Reader) OfClub(ctx context.Context, clubID string, page Page) ([]*Tournament, error) {
	return r.page(ctx, page, `club_id = $1`, clubID)
}

// OfUser lists those that a user has made or entered, and may still know of.
func (r Reader) OfUser(ctx context.Context, userID string, page Page) ([]*Tournament, error) {
	return r.page(ctx, page, visible+` AND id IN (
		SELECT id FROM club_tournaments WHERE organiser_id = $1
		UNION SELECT tournament_id FROM club_entrants WHERE user_id = $1 AND state <> $2)`, userID, int32(formats.Removed))
}

// Wins lists those that a user has won and a viewer may know of.
func (r Reader) Wins(ctx context.Context, viewerID, userID string, after Position, limit int) ([]*Tournament, error) {
	return r.page(ctx, Page{true, after, limit},
		visible+` AND id IN (SELECT tournament_id FROM club_entrants WHERE user_id = $2 AND won)`, viewerID, userID)
}

func (r Reader) page(ctx context.Context, page Page, where string, args ...any) ([]*Tournament, error) {
	state, key, beyond, order := unfinished, listTime, ">", "ASC"
	if page.Finished {
		state, key, beyond, order = finished, "end_time", "<", "DESC"
	}
	if page.After != (Position{}) {
		var after string
		after, args = sqlstore.In([]any{page.After.Time, page.After.ID}, args...)
		where += fmt.Sprintf(` AND (%s, id) %s %s`, key, beyond, after)
	}
	return r.tournaments(ctx, fmt.Sprintf(`%s AND %s ORDER BY %s %s, id %[4]s LIMIT %d`, where, state, key, order, page.Limit), args...)
}

// Tournaments returns those of some tournaments that exist.
func (r Reader) Tournaments(ctx context.Context, tournamentIDs []string) ([]*Tournament, error) {
	return inBatches(tournamentIDs, func(list string, args []any) ([]*Tournament, error) {
		return r.tournaments(ctx, `id IN `+list, args...)
	})
}

// CountMade counts the unfinished tournaments that a user has made, and may still know of.
func (r Reader) CountMade(ctx context.Context, userID string) (int, error) {
	return r.count(ctx, `club_tournaments WHERE organiser_id = $1 AND `+unfinished+` AND `+visible, userID)
}

// CountEntered counts the unfinished tournaments in which a user is active, and that they may know of.
func (r Reader) CountEntered(ctx context.Context, userID string) (int, error) {
	return r.count(ctx, `club_tournaments WHERE `+unfinished+` AND `+visible+`
		AND id IN (SELECT tournament_id FROM club_entrants WHERE user_id = $1 AND state = $2)`, userID, int32(formats.Active))
}

// Membership is a club and a user.
type Membership struct{ ClubID, UserID string }

// Roles returns the roles that some users have in all their clubs.
func (r Reader) Roles(ctx context.Context, userIDs []string) (map[Membership]clubv1.Role, error) {
	type member struct {
		Membership
		role clubv1.Role
	}
	found, err := inBatches(userIDs, func(list string, args []any) ([]member, error) {
		return sqlstore.Select(ctx, r.SQL, func(m *member) []any { return []any{&m.ClubID, &m.UserID, &m.role} },
			`SELECT club_id, user_id, role FROM club_members WHERE user_id IN `+list, args...)
	})
	roles := make(map[Membership]clubv1.Role, len(found))
	for _, m := range found {
		roles[m.Membership] = m.role
	}
	return roles, err
}

// Members lists those who have at least a role in a club.
func (r Reader) Members(ctx context.Context, clubID string, least clubv1.Role) ([]string, error) {
	return sqlstore.Strings(ctx, r.SQL, `SELECT user_id FROM club_members WHERE club_id = $1 AND role >= $2`, clubID, int32(least))
}
