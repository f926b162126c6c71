package account

import (
	"context"
	"sync/atomic"
	"time"
)

const rushSpacing, rushSpread = 2 * time.Millisecond, time.Second

// rush spreads out logins and registrations that come at once, whose queries would otherwise take every core
// and every connection. It adds little to anybody's wait, since those ahead take longer than that to hash.
type rush struct{ inside atomic.Int64 }

// enter waits in step with the calls under way. The caller must then leave.
func (r *rush) enter(ctx context.Context) (leave func()) {
	if ahead := r.inside.Add(1) - 1; ahead > 0 {
		select {
		case <-time.After(min(time.Duration(ahead)*rushSpacing, rushSpread)):
		case <-ctx.Done():
		}
	}
	return func() { r.inside.Add(-1) }
}
