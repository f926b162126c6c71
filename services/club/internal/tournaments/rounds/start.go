package rounds

import (
	"context"
	mathrand "math/rand/v2"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
	"github.com/corazones-online/corazones/services/club/internal/formats"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/store"
)

// ErrOver refuses what only an unfinished tournament can do.
var ErrOver = refusal.TournamentOver.New("This tournament is over.")

// Start starts a tournament's first round on its organiser's word. If it has started, nothing changes.
func (d *Driver) Start(ctx context.Context, t *store.Tournament) (*store.Tournament, error) {
	var f field
	var err error
	if t.State == store.Open {
		if f, err = d.survey(ctx, t); err != nil {
			return nil, err
		}
	}
	return d.Change(ctx, t.ID, func(tx store.Tx, t *store.Tournament) error {
		if t.State == store.Cancelled {
			return ErrOver
		} else if t.State != store.Open {
			return store.ErrUnchanged
		}
		r, err := f.callRoll(ctx, tx, t)
		if err != nil {
			return err
		}
		if least := t.Plan().MinEntrants(); len(r.active) < least {
			return refusal.TooFewEntrants.New("This tournament needs %d entrants to start, and has %d; wait for more.", least, len(r.active))
		}
		return f.startFirstRound(ctx, tx, t, r)
	})
}

// Change is the store's, and then takes any step that the change has made due.
func (d *Driver) Change(ctx context.Context, id string, change func(store.Tx, *store.Tournament) error) (*store.Tournament, error) {
	var before int64
	t, err := d.store.Change(ctx, id, func(tx store.Tx, t *store.Tournament) error {
		before = t.DueTime
		return change(tx, t)
	})
	if err == nil && t.DueTime != before {
		d.Nudge(t)
	}
	return t, err
}

// startOnTime starts or cancels an open tournament whose time has come.
func (d *Driver) startOnTime(ctx context.Context, t *store.Tournament) error {
	f, err := d.survey(ctx, t)
	if err != nil {
		return err
	}
	_, err = d.store.Change(ctx, t.ID, func(tx store.Tx, t *store.Tournament) error {
		if t.State != store.Open || t.DueTime > now() {
			return store.ErrUnchanged
		}
		if t.StartTime == 0 {
			Cancel(t, tournamentv1.CancelCause_CANCEL_CAUSE_NEVER_STARTED)
			return nil
		}
		r, err := f.callRoll(ctx, tx, t)
		if err != nil {
			return err
		}
		if len(r.active) < t.Plan().MinEntrants() {
			Cancel(t, tournamentv1.CancelCause_CANCEL_CAUSE_TOO_FEW_ENTRANTS)
			return f.openNextWeek(ctx, tx, t, t.EmptyWeeks+1)
		}
		return f.startFirstRound(ctx, tx, t, r)
	})
	return err
}

func (f field) startFirstRound(ctx context.Context, tx store.Tx, t *store.Tournament, r roll) error {
	if err := f.openNextWeek(ctx, tx, t, 0); err != nil {
		return err
	}
	t.State, t.StartTime = store.Running, now()
	f.seed(r.active)
	return startRound(ctx, tx, t, r)
}

// startNextRound ends a break.
func (d *Driver) startNextRound(ctx context.Context, t *store.Tournament) error {
	f, err := d.survey(ctx, t)
	if err != nil {
		return err
	}
	_, err = d.store.Change(ctx, t.ID, func(tx store.Tx, t *store.Tournament) error {
		if t.State != store.Running || t.InRound() || t.NextRoundTime > now() {
			return store.ErrUnchanged
		}
		r, err := f.callRoll(ctx, tx, t)
		if err != nil {
			return err
		}
		if len(r.active) < minActive {
			return finish(ctx, tx, t)
		}
		return startRound(ctx, tx, t, r)
	})
	return err
}

// startRound stores a round and its tables. Seating them is the next step.
func startRound(ctx context.Context, tx store.Tx, t *store.Tournament, r roll) error {
	earlier, err := tx.Meetings(ctx, t.ID)
	if err != nil {
		return err
	}
	t.Round++
	if t.Format == formats.Knockout {
		t.Rounds = t.RoundsOver + formats.KnockoutRounds(len(r.active))
	}
	records := make([]*formats.Entrant, len(r.active))
	for i, e := range r.active {
		records[i] = &e.Entrant
	}
	var tables []*store.Table
	for i, entrants := range t.Plan().Seat(records, earlier, mathrand.New(mathrand.NewPCG(mathrand.Uint64(), mathrand.Uint64()))) {
		tables = append(tables, &store.Table{
			ID: ids.New(), TournamentID: t.ID, Round: t.Round, Number: i + 1, Entrants: entrants,
			GiveUpTime: after(seatWait), Game: &storedv1.TournamentGame{},
		})
	}
	for _, record := range records {
		t.Plan().Begin(t.Round, record)
	}
	t.PlayingCount, t.NextRoundTime, t.DueTime = len(tables), 0, now()
	round, err := newRound(t, r.cuts)
	if err == nil {
		err = tx.PutRound(ctx, round)
	}
	if err == nil {
		err = tx.PutTables(ctx, tables)
	}
	if err == nil {
		err = tx.PutEntrants(ctx, r.active...)
	}
	return err
}

func newRound(t *store.Tournament, cuts [][]byte) (*tournamentv1.Round, error) {
	round := &tournamentv1.Round{TournamentId: t.ID, Number: int32(t.Round), StartTime: convert.Time(now())}
	if t.Format != formats.Duplicate {
		return round, nil
	}
	secret := t.Secrets()[t.Round-1]
	commitment := secret.Commitment()
	seed, err := secret.Cut(cuts)
	round.Commitment, round.Cuts, round.Secret, round.Seed = commitment[:], cuts, secret[:], seed[:]
	return round, err
}
