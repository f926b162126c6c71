package store

import (
	"context"
	_ "embed"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/corazones-online/corazones/internal/platform/ids"
)

//go:embed limit.lua
var limitSource string

var limitScript = redis.NewScript(limitSource)

// Allowances is what each user has left of each rate limit, measured in time.
type Allowances struct{ client }

// Spend takes a cost, or gives it back if negative, from an allowance that refills as time passes, up to
// whole. If too little is left it takes nothing, and returns how long to wait.
func (s Allowances) Spend(ctx context.Context, limit, userID string, cost, whole time.Duration) (wait time.Duration, err error) {
	millis, err := limitScript.Run(ctx, s.redis, []string{s.keys.allowance(limit, userID)},
		s.Now().UnixMilli(), cost.Milliseconds(), whole.Milliseconds(), ids.New()).Int64()
	return time.Duration(millis) * time.Millisecond, err
}
