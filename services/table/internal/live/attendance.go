package live

import "time"

// rejoinGrace is how soon a stream must be reopened for its clock to have kept running. Without it,
// players behind a proxy that cuts streams short could never time a quitter out.
const rejoinGrace = 2 * time.Second

// attendance is whether a table has a present player's stream on this replica.
type attendance struct {
	connected    bool
	since, until time.Time
}

// note records whether such a player is connected. It returns since when one has been able to move, which is not
// before the last outage. That is zero if none is connected.
func (a *attendance) note(connected bool, now, lastOutage time.Time) time.Time {
	switch {
	case connected == a.connected:
	case !connected:
		a.until = now
	case now.Sub(a.until) > rejoinGrace:
		a.since = now
	}
	if a.connected = connected; !connected {
		return time.Time{}
	}
	if lastOutage.After(a.since) {
		return lastOutage
	}
	return a.since
}
