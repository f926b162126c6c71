package tables

import (
	"sync"
	"time"
)

// longestGap is the longest silence between two answers from Redis that is no outage.
const longestGap = 30 * time.Second

// uptime is for how long this replica has been running, with Redis answering.
type uptime struct {
	mu          sync.Mutex
	since, last time.Time
}

func (u *uptime) beat(now time.Time) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if now.Sub(u.last) > longestGap {
		u.since = now
	}
	u.last = now
}

// reset notes an outage.
func (u *uptime) reset() {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.last = time.Time{}
}

func (u *uptime) length(now time.Time) time.Duration {
	u.mu.Lock()
	defer u.mu.Unlock()
	if now.Sub(u.last) > longestGap {
		return 0
	}
	return now.Sub(u.since)
}
