package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"
	"time"

	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
	"github.com/corazones-online/corazones/pkg/engine"
	"github.com/corazones-online/corazones/services/club/internal/formats"
)

// The states of a tournament.
const (
	Open      = tournamentv1.TournamentState_TOURNAMENT_STATE_OPEN
	Running   = tournamentv1.TournamentState_TOURNAMENT_STATE_RUNNING
	Finished  = tournamentv1.TournamentState_TOURNAMENT_STATE_FINISHED
	Cancelled = tournamentv1.TournamentState_TOURNAMENT_STATE_CANCELLED
)

// lapseAfter is how long a tournament without a start time waits for its organiser's word.
const lapseAfter = 30 * 24 * time.Hour

// Settings are what an organiser chose. The tournaments of a weekly series share them.
type Settings struct {
	ClubID, OrganiserID, Name string
	Format                    tournamentv1.Format
	Rules                     *gamev1.Rules
	TurnMillis, BreakMillis   int64
	Rounds, MaxEntrants       int
	AllowPrograms, Weekly     bool
	TimeZone                  string
	// SeriesTime is the start time that the organiser last named. The later weeks start when the clock reads the same.
	SeriesTime int64
}

// Tournament is a tournament's row.
type Tournament struct {
	Settings
	ID, NextID  string
	State       tournamentv1.TournamentState
	CancelCause tournamentv1.CancelCause
	// Round has started. RoundsOver is one less until it is over.
	Round, RoundsOver                             int
	CreateTime, StartTime, NextRoundTime, EndTime int64
	// RoundsCounted is how many duplicate rounds the standings have. A cancelled one is over, but not counted.
	RoundsCounted int
	// EmptyWeeks is how many in a row before this one had too few entrants.
	EmptyWeeks                 int
	EntrantCount, RemovedCount int
	PlayerCount                int // entrants who played, once it has finished
	PlayingCount               int // tables of the round that have no outcome
	LastSeed                   int
	// Version rises with each change that a watcher could see.
	Version int64
	// DueTime is when it next needs a step.
	DueTime int64

	secrets []byte
	rules   blob
}

// NewTournament returns an open tournament, with a secret for each duplicate round.
func NewTournament(id string, settings Settings, startTime int64) *Tournament {
	t := &Tournament{Settings: settings, ID: id, State: Open, CreateTime: time.Now().UnixMilli(), StartTime: startTime}
	t.DueTime = t.ListTime()
	if t.Format == formats.Duplicate {
		t.secrets = make([]byte, t.Rounds*len(engine.Seed{}))
		_, _ = rand.Read(t.secrets) // it never fails
	}
	return t
}

// Secrets returns the secret of each duplicate round that the tournament was made with.
func (t *Tournament) Secrets() (secrets []engine.Seed) {
	for secret := range slices.Chunk(t.secrets, len(engine.Seed{})) {
		secrets = append(secrets, engine.Seed(secret))
	}
	return secrets
}

// Plan says how it seats and scores.
func (t *Tournament) Plan() formats.Plan {
	return formats.Plan{Format: t.Format, HandCount: int(t.Rules.GetHandCount())}
}

// ListTime is its start time, or else when it lapses.
func (t *Tournament) ListTime() int64 {
	return cmp.Or(t.StartTime, t.CreateTime+lapseAfter.Milliseconds())
}

// Over reports whether it has finished or was cancelled.
func (t *Tournament) Over() bool { return t.State == Finished || t.State == Cancelled }

// InRound reports whether a round has started and is not over. That can be so for a moment after a cancellation.
func (t *Tournament) InRound() bool { return t.Round > t.RoundsOver }

// Sealed reports whether a round's deals and scores are still secret.
func (t *Tournament) Sealed(round int) bool {
	return t.Format == formats.Duplicate && round > t.RoundsOver
}

// TakesEntries reports whether somebody may enter, or come back.
func (t *Tournament) TakesEntries() bool {
	return t.State == Open || t.State == Running && t.Format != formats.Knockout && t.Round < t.Rounds
}

const (
	fixedColumns = `id, club_id, organiser_id, kind, format, rules, secrets, turn_millis, break_millis, allow_programs, time_zone,
		create_time, empty_weeks`
	changingColumns = `name, max_entrants, weekly, series_time, next_id, state, cancel_cause, rounds, round, rounds_over, rounds_counted, start_time,
		next_round_time, end_time, entrant_count, removed_count, player_count, playing_count, last_seed, version, due_time`
)

func (t *Tournament) changing() []any {
	return []any{
		&t.Name, &t.MaxEntrants, &t.Weekly, &t.SeriesTime, &t.NextID, (*int32)(&t.State), (*int32)(&t.CancelCause), &t.Rounds, &t.Round,
		&t.RoundsOver, &t.RoundsCounted, &t.StartTime, &t.NextRoundTime, &t.EndTime, &t.EntrantCount, &t.RemovedCount, &t.PlayerCount, &t.PlayingCount,
		&t.LastSeed, &t.Version, &t.DueTime,
	}
}

// columns serves as a statement's arguments too, since the drivers follow pointers.
func (t *Tournament) columns() []any {
	return append([]any{
		&t.ID, &t.ClubID, &t.OrganiserID, (*int32)(&t.Format), &t.rules.format, &t.rules.data, &t.secrets, &t.TurnMillis, &t.BreakMillis,
		&t.AllowPrograms, &t.TimeZone, &t.CreateTime, &t.EmptyWeeks,
	}, t.changing()...)
}

func (r Reader) tournaments(ctx context.Context, where string, args ...any) ([]*Tournament, error) {
	rows, err := sqlstore.Select(ctx, r.SQL, (*Tournament).columns,
		`SELECT `+fixedColumns+`, `+changingColumns+` FROM club_tournaments WHERE `+where, args...)
	all := pointers(rows)
	for _, t := range all {
		t.Rules = new(gamev1.Rules)
		err = cmp.Or(err, t.rules.decode(t.Rules))
	}
	return all, err
}

func (r Reader) tournament(ctx context.Context, id, lock string) (*Tournament, error) {
	if !ids.Valid(id) {
		return nil, ErrNoSuchTournament
	}
	t, err := first(r.tournaments(ctx, `id = $1`+lock, id))
	if t == nil || err != nil {
		return nil, cmp.Or[error](err, ErrNoSuchTournament)
	}
	return t, nil
}

// Tournament returns a tournament, or ErrNoSuchTournament.
func (r Reader) Tournament(ctx context.Context, id string) (*Tournament, error) {
	return r.tournament(ctx, id, "")
}

// Insert stores a new tournament.
func (tx Tx) Insert(ctx context.Context, t *Tournament) error {
	t.rules = encode(t.Rules)
	list, args := sqlstore.In(t.columns())
	return tx.exec(ctx, `INSERT INTO club_tournaments (`+fixedColumns+`, `+changingColumns+`) VALUES `+list, args...)
}

func (tx Tx) update(ctx context.Context, t *Tournament) error {
	list, args := sqlstore.In(t.changing(), t.ID)
	return tx.exec(ctx, `UPDATE club_tournaments SET (`+changingColumns+`) = `+list+` WHERE id = $1`, args...)
}
