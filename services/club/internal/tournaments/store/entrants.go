package store

import (
	"context"

	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
	"github.com/corazones-online/corazones/services/club/internal/formats"
)

// Entrant is somebody's entry in a tournament.
type Entrant struct {
	formats.Entrant
	TournamentID string
	Program      bool
	Cut          []byte
	// TableID is where they last had a seat, which was in TableRound.
	TableID    string
	TableRound int
	Won        bool
}

const (
	entrantKey     = `tournament_id, user_id`
	entrantRecord  = `program, cut, seed, state, score_sum, tiebreak, card_points, played, missed, table_id, table_round, won`
	entrantColumns = entrantKey + `, ` + entrantRecord
)

func (e *Entrant) columns() []any {
	return []any{
		&e.TournamentID, &e.ID, &e.Program, &e.Cut, &e.Seed, (*int32)(&e.State), &e.Sum, &e.Tiebreak, &e.CardPoints, &e.Played, &e.Missed,
		&e.TableID, &e.TableRound, &e.Won,
	}
}

func (r Reader) entrants(ctx context.Context, where string, args ...any) ([]*Entrant, error) {
	rows, err := sqlstore.Select(ctx, r.SQL, (*Entrant).columns, `SELECT `+entrantColumns+` FROM club_entrants WHERE `+where, args...)
	return pointers(rows), err
}

// Entrant returns nil for somebody who has not entered.
func (r Reader) Entrant(ctx context.Context, tournamentID, userID string) (*Entrant, error) {
	return first(r.entrants(ctx, `tournament_id = $1 AND user_id = $2`, tournamentID, userID))
}

// AllEntrants returns a tournament's entrants, in whatever state, by seed.
func (r Reader) AllEntrants(ctx context.Context, tournamentID string) ([]*Entrant, error) {
	return r.entrants(ctx, `tournament_id = $1 ORDER BY seed`, tournamentID)
}

// Entrants returns those of some users who have entered a tournament, by id.
func (r Reader) Entrants(ctx context.Context, tournamentID string, userIDs []string) (map[string]*Entrant, error) {
	found, err := inBatches(userIDs, func(list string, args []any) ([]*Entrant, error) {
		return r.entrants(ctx, `tournament_id = $1 AND user_id IN `+list, args...)
	}, tournamentID)
	byID := make(map[string]*Entrant, len(found))
	for _, e := range found {
		byID[e.ID] = e
	}
	return byID, err
}

// Entries returns a user's entries in some tournaments, by the tournament's id.
func (r Reader) Entries(ctx context.Context, userID string, tournamentIDs []string) (map[string]*Entrant, error) {
	found, err := inBatches(tournamentIDs, func(list string, args []any) ([]*Entrant, error) {
		return r.entrants(ctx, `user_id = $1 AND tournament_id IN `+list, args...)
	}, userID)
	byID := make(map[string]*Entrant, len(found))
	for _, e := range found {
		byID[e.TournamentID] = e
	}
	return byID, err
}

// EntrantIDs lists the entrants who are in a state.
func (r Reader) EntrantIDs(ctx context.Context, tournamentID string, state tournamentv1.EntryState) ([]string, error) {
	return sqlstore.Strings(ctx, r.SQL, `SELECT user_id FROM club_entrants WHERE tournament_id = $1 AND state = $2`, tournamentID, int32(state))
}

// PutEntrants stores entrants, new or changed.
func (tx Tx) PutEntrants(ctx context.Context, entrants ...*Entrant) error {
	return put(ctx, tx, "club_entrants", entrantKey, entrantKey, entrantRecord+`, sort_key`, entrants,
		func(e *Entrant) []any { return append(e.columns(), -e.Key()) })
}

// Withdraw takes an active entrant out of the rounds to come. Before the start, nothing of their entry is kept.
func (tx Tx) Withdraw(ctx context.Context, t *Tournament, e *Entrant) error {
	if e.State = formats.Withdrawn; t.State != Open {
		return tx.PutEntrants(ctx, e)
	}
	t.EntrantCount--
	return tx.exec(ctx, `DELETE FROM club_entrants WHERE tournament_id = $1 AND user_id = $2`, t.ID, e.ID)
}
