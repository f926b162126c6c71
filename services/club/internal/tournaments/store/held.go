package store

import (
	"context"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
)

// Held is the result of a duplicate game, which rating does not have yet.
type Held struct {
	TableID string
	result  blob
}

// Result reads it.
func (h Held) Result() (*clusterv1.GameResult, error) {
	result := new(clusterv1.GameResult)
	return result, h.result.decode(result)
}

// Hold keeps a table's first result. Without a dueTime it waits for Unseal.
func (tx Tx) Hold(ctx context.Context, result *clusterv1.GameResult, dueTime int64) error {
	stored := encode(result)
	return tx.exec(ctx, `
		INSERT INTO club_held_results (table_id, tournament_id, due_time, format, result) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING`,
		result.GetTableId(), result.GetOccasion().GetTournamentId(), dueTime, stored.format, stored.data)
}

// Unseal makes the results of a tournament's sealed round due.
func (tx Tx) Unseal(ctx context.Context, tournamentID string, now int64) error {
	return tx.exec(ctx, `UPDATE club_held_results SET due_time = $2 WHERE tournament_id = $1 AND due_time = 0`, tournamentID, now)
}

func (r Reader) held(ctx context.Context, where string, args ...any) ([]Held, error) {
	return sqlstore.Select(ctx, r.SQL, func(h *Held) []any { return []any{&h.TableID, &h.result.format, &h.result.data} },
		`SELECT table_id, format, result FROM club_held_results WHERE `+where, args...)
}

// HeldOfRound returns a batch of a round's held results, due or not.
func (r Reader) HeldOfRound(ctx context.Context, tournamentID string, round int) ([]Held, error) {
	return r.held(ctx, `tournament_id = $1 AND table_id IN (SELECT id FROM club_round_tables WHERE tournament_id = $1 AND round = $2) LIMIT $3`,
		tournamentID, round, batchSize)
}

// ClaimHeld returns a batch of the results that are due, and puts them off until they are to be tried again. Two
// replicas may get the same ones.
func (s Store) ClaimHeld(ctx context.Context, now, retryTime int64) ([]Held, error) {
	due, err := s.held(ctx, `due_time > 0 AND due_time <= $1 ORDER BY due_time LIMIT $2`, now, batchSize)
	if len(due) == 0 {
		return nil, err
	}
	tableIDs := make([]string, len(due))
	for i, held := range due {
		tableIDs[i] = held.TableID
	}
	list, args := sqlstore.In(tableIDs, retryTime)
	return due, s.exec(ctx, `UPDATE club_held_results SET due_time = $1 WHERE table_id IN `+list, args...)
}

// DropHeld deletes a batch of results.
func (s Store) DropHeld(ctx context.Context, tableIDs []string) error {
	if len(tableIDs) == 0 {
		return nil
	}
	list, args := sqlstore.In(tableIDs)
	return s.exec(ctx, `DELETE FROM club_held_results WHERE table_id IN `+list, args...)
}

// CountUnsealed counts the results that wait for rating alone.
func (r Reader) CountUnsealed(ctx context.Context) (int, error) {
	return r.count(ctx, `club_held_results WHERE due_time > 0`)
}
