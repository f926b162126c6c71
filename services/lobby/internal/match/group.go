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

const penaltyPerWalkout = 30 * time.Second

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

// reaches reports whether another may be matched by now, and is within the ticket's range.
func (t ticket) reaches(other ticket, now time.Time) bool {
	return t.gap(other) <= t.ratingRange(now) && other.waited(now) >= 0
}

func (t ticket) gap(other ticket) float64 { return math.Abs(t.Rating - other.Rating) }

// nearest lists the others in the queue that the ticket reaches and that are not taken, the closest rating first.
func (t ticket) nearest(queue []ticket, taken map[string]bool, now time.Time) (near []ticket) {
	for _, other := range queue {
		if t.reaches(other, now) && other.userID() != t.userID() && !taken[other.userID()] {
			near = append(near, other)
		}
	}
	slices.SortStableFunc(near, func(a, b ticket) int { return cmp.Compare(t.gap(a), t.gap(b)) })
	return near
}

// walkoutPenalty is how long somebody's recent walkouts hold them back. The first is forgiven.
func walkoutPenalty(walkouts int64) time.Duration {
	return time.Duration(max(0, walkouts-1)) * penaltyPerWalkout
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
		near := first.nearest(queue, taken, now)
		group := gather([]ticket{first}, near, seating.Seats)
		if len(group) < seating.Seats {
			if !first.takesBots() || first.waited(now) < botWait {
				continue
			}
			group = gather([]ticket{first}, slices.DeleteFunc(near, func(t ticket) bool { return !t.takesBots() }), seating.Seats)
		}
		for _, t := range group {
			taken[t.userID()] = true
		}
		groups = append(groups, group)
	}
	return groups
}

// gather adds to a group, until it has size members, the earliest candidates who avoid nobody in it.
func gather(group, candidates []ticket, size int) []ticket {
	for _, t := range candidates {
		if len(group) < size && !slices.ContainsFunc(group, t.avoids) {
			group = append(group, t)
		}
	}
	return group
}

// without returns the queue without the members of some groups.
func without(queue []ticket, groups ...[]ticket) []ticket {
	taken := map[string]bool{}
	for _, t := range slices.Concat(groups...) {
		taken[t.userID()] = true
	}
	return slices.DeleteFunc(slices.Clone(queue), func(t ticket) bool { return taken[t.userID()] })
}
