package daily

import (
	"context"
	"database/sql"
	"slices"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	"github.com/corazones-online/corazones/internal/platform/users"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
)

const (
	maxFriends = 100
	// maxReads of a board bound one call's work, however many of its users turn out to be banned.
	maxReads = 3
)

// position is a place in a day's ranking. Of equal totals, the earlier comes first.
type position struct {
	Day            day
	Total, EndTime int64
	UserID         string
}

func (t try) position() position { return position{t.day, t.total, t.endTime, t.userID} }

// A board is what one GetDaily shows of a day. Each part is found by an index, whatever the size of the day.
type board struct {
	page, friends []try
	own           try
	users         map[string]*clusterv1.User
	totals        []totalCount
}

type totalCount struct {
	total int64
	tries int32
}

// readBoard returns count tries after a position, and those of the caller and their friends.
func (d *Daily) readBoard(ctx context.Context, after position, count int, friendIDs []string) (b board, err error) {
	for reads, stale := 0, true; stale && reads < maxReads; reads++ {
		if b, err = d.readTries(ctx, after, count, friendIDs); err != nil {
			return b, err
		}
		if stale, err = d.checkUsers(ctx, &b); err != nil {
			return b, err
		}
	}
	b.totals, err = sqlstore.Select(ctx, d.db, func(c *totalCount) []any { return []any{&c.total, &c.tries} },
		`SELECT total, tries FROM club_daily_totals WHERE day = $1`, int64(after.Day))
	return b, err
}

func (d *Daily) readTries(ctx context.Context, after position, count int, friendIDs []string) (b board, err error) {
	if b.page, err = selectTries(ctx, d.db, `ranked AND day = $1 AND (total, end_time, user_id) > ($2, $3, $4) ORDER BY total, end_time, user_id LIMIT $5`,
		int64(after.Day), after.Total, after.EndTime, after.UserID, count); err != nil {
		return b, err
	}
	if len(friendIDs) > 0 {
		list, args := sqlstore.In(friendIDs, int64(after.Day), maxFriends)
		if b.friends, err = selectTries(ctx, d.db, `rankable AND day = $1 AND user_id IN `+list+` ORDER BY total, end_time, user_id LIMIT $2`, args...); err != nil {
			return b, err
		}
	}
	b.own, err = d.tryOf(ctx, auth.CallerOf(ctx).UserID, after.Day)
	return b, err
}

// checkUsers finds a board's users, and reports whether the ranking has changed: whoever is banned or deleted leaves
// it, and whoever is back returns to it.
func (d *Daily) checkUsers(ctx context.Context, b *board) (changed bool, err error) {
	tries := slices.Concat(b.page, b.friends)
	if b.own.state == finished {
		tries = append(tries, b.own)
	}
	var userIDs []string
	for _, t := range tries {
		userIDs = append(userIDs, t.userID)
	}
	if b.users, err = users.Find(ctx, d.env.Account, userIDs...); err != nil {
		return false, err
	}
	for _, t := range tries {
		if ranked := b.ranks(t); ranked != t.ranked {
			if err := d.db.Transact(ctx, func(tx *sql.Tx) error { return setRanked(ctx, tx, t, ranked) }); err != nil {
				return false, err
			}
			changed = true
		}
	}
	return changed, nil
}

func (b board) ranks(t try) bool {
	user := b.users[t.userID]
	return t.rankable && user != nil && !user.GetBanned()
}

// countBelow counts the ranked tries with less than a total.
func (b board) countBelow(total int64) (count int32) {
	for _, c := range b.totals {
		if c.total < total {
			count += c.tries
		}
	}
	return count
}

func (b board) result(t try) *tournamentv1.DailyResult {
	result := &tournamentv1.DailyResult{UserId: t.userID, Name: b.users[t.userID].GetUsername(), Total: int32(t.total), TableId: t.tableID}
	if b.ranks(t) {
		result.Place = 1 + b.countBelow(t.total)
	}
	return result
}

func (b board) results(tries []try) (results []*tournamentv1.DailyResult) {
	for _, t := range tries {
		if b.ranks(t) {
			results = append(results, b.result(t))
		}
	}
	return results
}
