package rounds

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/corazones-online/corazones/internal/platform/convert"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
	"github.com/corazones-online/corazones/services/club/internal/formats"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/store"
)

const (
	// minActive is how many entrants a round needs, once the tournament has started.
	minActive = 2
	// keepCancelled is how long a cancelled tournament is kept after its end, and one of a deleted club.
	keepCancelled = 30 * 24 * time.Hour
)

// endRound ends a round whose tables all have outcomes.
func (d *Driver) endRound(ctx context.Context, seen *store.Tournament) error {
	if seen.Sealed(seen.Round) {
		d.releaseRound(ctx, seen)
	}
	_, err := d.store.Change(ctx, seen.ID, func(tx store.Tx, t *store.Tournament) error {
		if t.RoundsOver != seen.RoundsOver {
			return store.ErrUnchanged
		}
		if err := revealRound(ctx, tx, t); err != nil {
			return err
		}
		if t.RoundsOver, t.DueTime = t.Round, 0; t.State == store.Cancelled {
			return nil
		}
		if t.Plan().CountsWholeRounds() {
			if err := countRound(ctx, tx, t); err != nil {
				return err
			}
		}
		active, err := tx.EntrantIDs(ctx, t.ID, formats.Active)
		if err != nil {
			return err
		}
		if t.Round >= t.Rounds || len(active) < minActive {
			return finish(ctx, tx, t)
		}
		t.NextRoundTime = now() + t.BreakMillis
		t.DueTime = t.NextRoundTime
		return nil
	})
	return err
}

// revealRound gives a round its end, after which nothing of it is secret.
func revealRound(ctx context.Context, tx store.Tx, t *store.Tournament) error {
	round, err := tx.Round(ctx, t.ID, t.Round)
	if err != nil {
		return err
	}
	round.EndTime = convert.Time(now())
	if err := tx.PutRound(ctx, round); err != nil {
		return err
	}
	return tx.Unseal(ctx, t.ID, now())
}

func countRound(ctx context.Context, tx store.Tx, t *store.Tournament) error {
	tables, err := tx.RoundTables(ctx, t.ID, t.Round)
	if err != nil {
		return err
	}
	entrants, err := tx.Entrants(ctx, t.ID, store.EntrantsAt(tables))
	if err != nil {
		return err
	}
	score(t.Plan(), tables, entrants)
	t.RoundsCounted = t.Round
	return tx.PutEntrants(ctx, slices.Collect(maps.Values(entrants))...)
}

// finish makes the standings final, and names the winners: those who have earned first place, if somebody else played too.
func finish(ctx context.Context, tx store.Tx, t *store.Tournament) error {
	all, err := tx.AllEntrants(ctx, t.ID)
	if err != nil {
		return err
	}
	all = slices.DeleteFunc(all, func(e *store.Entrant) bool { return e.State == formats.Removed })
	var changed []*store.Entrant
	var best *formats.Entrant
	for _, e := range all {
		if t.Format == formats.Knockout && t.Round < t.Rounds && e.State == formats.Active {
			// They alone have reached the next round. Otherwise somebody could win by withdrawing while ahead.
			t.Plan().Begin(t.Round+1, &e.Entrant)
			changed = append(changed, e)
		}
		if best == nil || formats.Compare(&e.Entrant, best) < 0 {
			best = &e.Entrant
		}
		t.PlayerCount += min(e.Played, 1)
	}
	for _, e := range all {
		e.Won = t.PlayerCount > 1 && t.Plan().MayWin(&e.Entrant) && formats.Compare(&e.Entrant, best) == 0
		if e.Won && !slices.Contains(changed, e) {
			changed = append(changed, e)
		}
	}
	t.State, t.Rounds, t.EndTime, t.NextRoundTime, t.DueTime = store.Finished, t.Round, now(), 0, 0
	return tx.PutEntrants(ctx, changed...)
}

// End makes a running tournament's latest round its last.
func End(ctx context.Context, tx store.Tx, t *store.Tournament) error {
	if t.Rounds = t.Round; t.InRound() {
		return nil
	}
	return finish(ctx, tx, t)
}

// Cancel stops a tournament. Ending the games of its round is then its next step.
func Cancel(t *store.Tournament, cause tournamentv1.CancelCause) {
	t.State, t.CancelCause, t.EndTime, t.NextRoundTime, t.DueTime = store.Cancelled, cause, now(), 0, 0
	if t.InRound() {
		t.DueTime = now()
	}
}

func (d *Driver) cancelOrphans(ctx context.Context) error {
	orphans, err := d.store.Orphans(ctx)
	for _, id := range orphans {
		_, failure := d.Change(ctx, id, func(_ store.Tx, t *store.Tournament) error {
			if t.Over() {
				return store.ErrUnchanged
			}
			Cancel(t, tournamentv1.CancelCause_CANCEL_CAUSE_ORGANISER)
			return nil
		})
		err = cmp.Or(err, failure)
	}
	return err
}

func (d *Driver) prune(ctx context.Context) error { return d.store.Prune(ctx, after(-keepCancelled)) }
