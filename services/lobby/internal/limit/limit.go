// Package limit holds each user to the lobby's rate limits, over all replicas.
package limit

import (
	"context"
	"math"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
)

// Limit allows each user a burst, and then one more at each interval.
type Limit struct {
	name     string // in its keys
	what     string // in its refusal
	burst    int64
	interval time.Duration
}

// The lobby's limits.
var (
	NewTables    = Limit{"open", "new tables", 10, 6 * time.Second}
	Searches     = Limit{"search", "searches", 20, 3 * time.Second}
	Messages     = Limit{"chat", "messages", 10, 2 * time.Second}
	Invitations  = Limit{"invite", "invitations", 10, 20 * time.Second}
	Lookups      = Limit{"presence", "questions about who is online", 30, time.Second}
	SeatRequests = Limit{"ask", "requests for a seat", 5, 30 * time.Second}
	WrongCodes   = Limit{"code", "wrong codes", 10, 30 * time.Second}
)

// Limiter enforces limits, unless the operator has switched them off.
type Limiter struct {
	Allowances store.Allowances
	Enabled    bool
}

// Spend takes one use from a user's allowance, or says RATE_LIMITED.
func (l Limiter) Spend(ctx context.Context, limit Limit, userID string) error {
	return l.spend(ctx, limit, userID, limit.interval)
}

// Refund gives one use back.
func (l Limiter) Refund(ctx context.Context, limit Limit, userID string) error {
	return l.spend(ctx, limit, userID, -limit.interval)
}

// Do spends one use on a call, and gives it back if the call fails for want of a store or a role.
// Otherwise a client's retries would spend the allowance, and be told that in place of the outage.
func (l Limiter) Do(ctx context.Context, limit Limit, userID string, call func() error) error {
	if err := l.Spend(ctx, limit, userID); err != nil {
		return err
	}
	err := call()
	if err != nil && ctx.Err() == nil && (refusal.Info(err) == nil || status.Code(err) == codes.Unavailable || refusal.Internal.Matches(err)) {
		_ = l.Refund(ctx, limit, userID) // or else it comes back with time
	}
	return err
}

func (l Limiter) spend(ctx context.Context, limit Limit, userID string, cost time.Duration) error {
	if !l.Enabled {
		return nil
	}
	// Calls made at once reach Redis out of order, so the last may have read the clock first.
	whole := time.Duration(limit.burst)*limit.interval + limit.interval/2
	wait, err := l.Allowances.Spend(ctx, limit.name, userID, cost, whole)
	if wait == 0 {
		return err
	}
	return refusal.RateLimited.New("That is too many %s; try again in %.0f s.", limit.what, math.Ceil(wait.Seconds())).RetryAfter(wait)
}
