package clubs

import (
	"context"
	"time"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/sqllimit"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
)

const (
	maxMembers     = 2000
	maxRemoved     = 2000 // that a club remembers
	maxJoined      = 50   // clubs that a user is in, their own included
	maxOwned       = 10
	maxSeasons     = 100
	maxDescription = 300

	maxSeasonYears = 2

	// seatingMemory is how long a retry of SeatMembers is recognised. Table keeps an ended game longer, so a retry
	// never starts a second game under the same id.
	seatingMemory = 5 * time.Minute
	// departureMemory allows for a long game, and for a result that an outage holds up.
	departureMemory = 7 * 24 * time.Hour
)

// Each is counted for a user.
var (
	newClubs   = sqllimit.Limit{Name: "new_clubs", What: "new clubs", Burst: 5, Refill: 10 * time.Minute}
	joins      = sqllimit.Limit{Name: "club_joins", What: "clubs joined", Burst: 20, Refill: time.Minute}
	wrongCodes = sqllimit.Limit{Name: "club_codes", What: "wrong club codes", Burst: 10, Refill: 30 * time.Second}
	changes    = sqllimit.Limit{Name: "club_changes", What: "changes to clubs", Burst: 100, Refill: 2 * time.Second}
	recounts   = sqllimit.Limit{Name: "season_dates", What: "new seasons and new dates", Burst: 20, Refill: time.Minute}
	seatings   = sqllimit.Limit{Name: "club_tables", What: "tables for members", Burst: 30, Refill: 6 * time.Second}
	exports    = sqllimit.Limit{Name: "season_exports", What: "exports", Burst: 10, Refill: 10 * time.Second}
)

func (c *Clubs) pay(ctx context.Context, q sqlstore.Querier, limit sqllimit.Limit) error {
	return c.limiter.Pay(ctx, q, limit.Of(auth.CallerOf(ctx).UserID))
}

// checkLimit comes before a transaction that will pay, so that a flood of refused calls takes no lock.
func (c *Clubs) checkLimit(ctx context.Context, limit sqllimit.Limit) error {
	return c.limiter.Check(ctx, c.db, limit.Of(auth.CallerOf(ctx).UserID))
}
