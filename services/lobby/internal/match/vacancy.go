package match

import (
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
)

// settleTime is how long a table is left alone after somebody sits down, in case they go on to invite friends
// or to add bots.
const settleTime = 3 * time.Second

// vacancy is a waiting table that searchers may complete. Its people have a ticket each, as if they had begun
// to search when they sat down, so the queue's rules hold for them too.
type vacancy struct {
	*seating.Table
	seated []ticket
}

// takesSearchers reports whether a table plays as a quick match does, has no guest, and keeps no seat for anybody.
// A quick match allows no programs, so none sits there either.
func takesSearchers(t *seating.Table, settings *storedv1.TableSettings) bool {
	settings = proto.CloneOf(settings)
	settings.QuietSpectators = t.Settings.GetQuietSpectators()
	return t.State == seating.Waiting && proto.Equal(t.Settings, settings) && !t.HasGuest() && t.HeldCount() == 0
}

// choose returns the searchers who are to take all of the table's free seats, or none. As in formGroups,
// whoever has waited longest chooses, and everybody else must be within their range.
func (v vacancy) choose(queue []ticket, now time.Time, botWait time.Duration) []ticket {
	if len(gather(nil, v.seated, len(v.seated))) < len(v.seated) {
		return nil // friends sit here, and a searcher would play against a team
	}
	hasBots := len(v.seated) < len(v.Players)
	queue = slices.DeleteFunc(slices.Clone(queue), func(t ticket) bool {
		return t.waited(now) < 0 || v.Bars(t.userID()) || slices.ContainsFunc(v.seated, t.avoids) || hasBots && !t.takesBots()
	})
	for _, first := range queue {
		if hasBots && first.waited(now) < botWait || slices.ContainsFunc(v.seated, func(t ticket) bool { return !first.reaches(t, now) }) {
			continue
		}
		if group := gather([]ticket{first}, first.nearest(queue, nil, now), v.FreeSeats()); len(group) == v.FreeSeats() {
			return group
		}
	}
	return nil
}
