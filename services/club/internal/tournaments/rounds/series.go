package rounds

import (
	"context"
	"slices"
	"time"
	_ "time/tzdata" // a container has no time zones of its own

	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/store"
)

// maxEmptyWeeks is how many weeks in a row a series may have too few entrants before it stops.
const maxEmptyWeeks = 4

// openNextWeek continues a weekly series. It is part of the transaction in which t stops being open, so it happens once.
func (f field) openNextWeek(ctx context.Context, tx store.Tx, t *store.Tournament, emptyWeeks int) error {
	organised := slices.ContainsFunc(f.organisers, func(id string) bool { return !f.gone[id] })
	if !t.Weekly || !organised || emptyWeeks >= maxEmptyWeeks {
		return nil
	}
	zone, err := time.LoadLocation(t.TimeZone)
	if err != nil {
		zone = time.UTC // the replica that took the name had newer time zones than this one
	}
	start := nextWeek(time.UnixMilli(t.SeriesTime).In(zone), time.UnixMilli(max(t.StartTime, now())))
	next := store.NewTournament(ids.New(), t.Settings, start.UnixMilli())
	next.EmptyWeeks, t.NextID = emptyWeeks, next.ID
	return tx.Insert(ctx, next)
}

// nextWeek returns the first time after another that has the weekday and the wall clock of a series' first. Counting
// from the first keeps a week in which the clocks skip that hour from moving all the later ones.
func nextWeek(first, after time.Time) time.Time {
	for weeks := max(1, int(after.Sub(first)/(7*24*time.Hour))); ; weeks++ {
		if next := first.AddDate(0, 0, 7*weeks); next.After(after) {
			return next
		}
	}
}
