package tables

import "time"

// longestGap is the longest silence between two answers from Redis that is no outage.
const longestGap = 30 * time.Second

// uptime is for how long this replica has been running, with Redis answering.
type uptime struct{ since, last time.Time }

// beat notes an answer.
func (u *uptime) beat(now time.Time) {
	if now.Sub(u.last) > longestGap {
		u.since = now
	}
	u.last = now
}

func (u *uptime) length(now time.Time) time.Duration {
	if now.Sub(u.last) > longestGap {
		return 0
	}
	return now.Sub(u.since)
}
