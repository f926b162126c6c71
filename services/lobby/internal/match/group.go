package match

import (
	"cmp"
	"math"
	"slices"
	"time"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
)

// A search starts within firstRange of its rating, and widens without end.
const (
	firstRange     = 100
	rangePerSecond = 20
)

// ticket is one search in the queue.
type ticket struct{ *storedv1.MatchTicket }

func (t ticket) userID() string { return t.GetPerson().GetUserId() }

func (t ticket) takesBots() bool { return t.BotLevel != gamev1.BotLevel_BOT_LEVEL_UNSPECIFIED }

// waited is negative while a penalty lasts.
func (t ticket) waited(now time.Time) time.Duration {
	return time.Duration(now.UnixMilli()-t.ReadyTime) * time.Millisecond
}

func (t ticket) ratingRange(now time.Time) float64 {
	return firstRange + rangePerSecond*max(0, t.waited(now).Seconds())
}

func (t ticket) avoids(other ticket) bool {
	return slices.Contains(t.AvoidIds, other.userID()) || slices.Contains(other.AvoidIds, t.userID())
}

// formGroups sorts tickets, which are in order of arrival, into tables. Whoever has waited longest chooses
// first, and takes the closest ratings within their range, so nobody at either extreme waits for ever.
// A group of fewer than four is to be filled with bots, which all of its members have asked for.
func formGroups(queue []ticket, now time.Time, botWait time.Duration) (groups [][]ticket) {
	taken := map[string]bool{}
	for _, first := range queue {
		if taken[first.userID()] || first.waited(now) < 0 {
			continue
		}
		gap := func(t ticket) float64 { return math.Abs(t.Rating - first.Rating) }
		var near []ticket
		for _, t := range queue {
			if gap(t) <= first.ratingRange(now) && t.waited(now) >= 0 && t.userID() != first.userID() && !taken[t.userID()] {
				near = append(near, t)
			}
		}
		slices.SortStableFunc(near, func(a, b ticket) int { return cmp.Compare(gap(a), gap(b)) })
		group := gather(first, near)
		if len(group) < seating.Seats {
			if !first.takesBots() || first.waited(now) < botWait {
				continue
			}
			group = gather(first, slices.DeleteFunc(near, func(t ticket) bool { return !t.takesBots() }))
		}
		for _, t := range group {
			taken[t.userID()] = true
		}
		groups = append(groups, group)
	}
	return groups
}

// gather joins first with the earliest candidates who avoid nobody in the group.
func gather(first ticket, candidates []ticket) []ticket {
	group := []ticket{first}
	for _, t := range candidates {
		if len(group) < seating.Seats && !slices.ContainsFunc(group, t.avoids) {
			group = append(group, t)
		}
	}
	return group
}
