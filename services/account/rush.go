package account

import (
	"context"
	"math/rand/v2"
	"sync/atomic"
	"time"
)

const rushSpacing, rushSpread = 2 * time.Millisecond, time.Second

// rush spreads out logins and registrations that come at once, whose queries would otherwise take every core
// and every connection. Passwords take longer than that to hash, so the wait is seldom felt.
type rush struct{ inside atomic.Int64 }

// enter waits in step with the calls under way. The caller must then leave.
func (r *rush) enter(ctx context.Context) (leave func()) {
	if ahead := r.inside.Add(1) - 1; ahead > 0 {
		wait := time.Duration(ahead) * rushSpacing
		if wait > rushSpread {
			wait = rand.N(rushSpread)
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
		}
	}
	return func() { r.inside.Add(-1) }
}
