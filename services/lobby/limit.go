package lobby

import (
	"context"
	_ "embed"
	"math"
	"time"

	"github.com/redis/go-redis/v9"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
)

//go:embed limit.lua
var limitSource string

var limitScript = redis.NewScript(limitSource)

// limit allows each user a burst, and then one more at each interval, over all replicas.
type limit struct {
	name     string
	what     string
	burst    int64
	interval time.Duration
}

var (
	openLimit   = limit{"open", "new tables", 10, 6 * time.Second}
	searchLimit = limit{"search", "searches", 20, 3 * time.Second}
	chatLimit   = limit{"chat", "messages", 10, 2 * time.Second}
	inviteLimit = limit{"invite", "invitations", 10, 20 * time.Second}
	codeLimit   = limit{"code", "wrong codes", 10, 30 * time.Second}
)

// spend takes uses from a user's allowance, or gives them back if negative, or says RATE_LIMITED.
func (s *Service) spend(ctx context.Context, l limit, userID string, uses int64) error {
	if !s.env.RateLimit {
		return nil
	}
	interval := s.store.span(l.interval).Milliseconds()
	// Calls made at once reach Redis out of order, so the last may have read the clock first.
	whole := l.burst*interval + interval/2
	millis, err := limitScript.Run(ctx, s.store.redis, []string{s.store.keys.allowance(l.name, userID)},
		s.store.now(), uses*interval, whole, ids.New()).Int64()
	if millis == 0 {
		return err
	}
	wait := time.Duration(millis) * time.Millisecond
	return refusal.RateLimited.New("That is too many %s; try again in %.0f s.", l.what, math.Ceil(wait.Seconds())).RetryAfter(wait)
}

// refundOutage gives a use back if its call failed for want of a store or a role. Otherwise a client's
// retries would spend the allowance, and be told that in place of the outage.
func (s *Service) refundOutage(ctx context.Context, l limit, userID string, failure error) {
	if failure != nil && ctx.Err() == nil && (refusal.Info(failure) == nil || status.Code(failure) == codes.Unavailable || refusal.Internal.Matches(failure)) {
		_ = s.spend(ctx, l, userID, -1) // or else it comes back with time
	}
}
