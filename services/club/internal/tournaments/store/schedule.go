package store

import (
	"context"

	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
)

// Due lists the tournaments that need a step by a time, and that no replica has then. Those that have failed come last.
func (r Reader) Due(ctx context.Context, by int64, limit int) ([]string, error) {
	return sqlstore.Strings(ctx, r.SQL, `SELECT id FROM club_tournaments WHERE due_time > 0 AND due_time <= $1 AND lease_time <= $1
		ORDER BY lease_time, due_time LIMIT $2`, by, limit)
}

// ReadyTime returns when a tournament can next be claimed, or 0 if it needs no more steps.
func (r Reader) ReadyTime(ctx context.Context, id string) (int64, error) {
	var due, lease int64
	err := r.SQL.QueryRowContext(ctx, `SELECT due_time, lease_time FROM club_tournaments WHERE id = $1`, id).Scan(&due, &lease)
	if due == 0 {
		return 0, err
	}
	return max(due, lease), err
}

// Claim reports whether a step is due that no other replica has, and then keeps the others off until a time. That
// only saves work: any step can be raced.
func (s Store) Claim(ctx context.Context, id string, now, until int64) (bool, error) {
	return sqlstore.Changes(ctx, s.SQL, `
		UPDATE club_tournaments SET lease_time = $3 WHERE id = $1 AND due_time > 0 AND due_time <= $2 AND lease_time <= $2`, id, now, until)
}

// Done ends a claim. The tournament is next due at a time, unless a change has said otherwise since t was read.
func (s Store) Done(ctx context.Context, t *Tournament, dueTime int64) error {
	return s.exec(ctx, `UPDATE club_tournaments SET lease_time = 0, due_time = CASE WHEN due_time = $2 THEN $3 ELSE due_time END WHERE id = $1`,
		t.ID, t.DueTime, dueTime)
}

// Postpone ends a claim whose step has failed. It stays due, and is tried again at a time.
func (s Store) Postpone(ctx context.Context, id string, until int64) error {
	return s.exec(ctx, `UPDATE club_tournaments SET lease_time = $2 WHERE id = $1`, id, until)
}

// ExtendWaits puts off the times at which the tables of a tournament's latest round are given up on.
func (s Store) ExtendWaits(ctx context.Context, id string, millis int64) error {
	return s.exec(ctx, `UPDATE club_round_tables SET give_up_time = give_up_time + $2
		WHERE tournament_id = $1 AND round = (SELECT round FROM club_tournaments WHERE id = $1)`, id, millis)
}

// EarliestDueTime returns that of any tournament, or now if none is earlier.
func (r Reader) EarliestDueTime(ctx context.Context, now int64) (earliest int64, err error) {
	err = r.SQL.QueryRowContext(ctx,
		`SELECT COALESCE(MIN(due_time), $1) FROM club_tournaments WHERE due_time > 0 AND due_time < $1`, now).Scan(&earliest)
	return earliest, err
}

// CountInState counts the tournaments that are in a state.
func (r Reader) CountInState(ctx context.Context, state tournamentv1.TournamentState) (int, error) {
	return r.count(ctx, `club_tournaments WHERE state = $1`, int32(state))
}

const clubDeleted = `(club_id <> '' AND NOT EXISTS (SELECT 1 FROM club_clubs WHERE club_clubs.id = club_tournaments.club_id))`

// Orphans lists a batch of the unfinished tournaments whose clubs are deleted.
func (r Reader) Orphans(ctx context.Context) ([]string, error) {
	return sqlstore.Strings(ctx, r.SQL, `SELECT id FROM club_tournaments WHERE `+unfinished+` AND `+clubDeleted+` LIMIT $1`, batchSize)
}

// Prune deletes the tournaments that were cancelled before a time, and those of deleted clubs that ended before it.
func (s Store) Prune(ctx context.Context, before int64) error {
	for {
		old, err := sqlstore.Strings(ctx, s.SQL, `SELECT id FROM club_tournaments
			WHERE due_time = 0 AND end_time < $1 AND (state = $2 OR `+clubDeleted+`) LIMIT $3`, before, int32(Cancelled), batchSize)
		if len(old) == 0 {
			return err
		}
		for _, id := range old { // one at a time, since each may have thousands of rows
			if err := s.exec(ctx, `DELETE FROM club_tournaments WHERE id = $1`, id); err != nil {
				return err
			}
		}
	}
}
