package store

import (
	"context"

	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
)

// Round returns a round that has started. It has its secret and seed even while it is sealed.
func (r Reader) Round(ctx context.Context, tournamentID string, number int) (*tournamentv1.Round, error) {
	var stored blob
	if err := r.SQL.QueryRowContext(ctx, `SELECT format, round FROM club_rounds WHERE tournament_id = $1 AND number = $2`,
		tournamentID, number).Scan(&stored.format, &stored.data); err != nil {
		return nil, err
	}
	round := new(tournamentv1.Round)
	return round, stored.decode(round)
}

// PutRound stores a round, new or changed.
func (tx Tx) PutRound(ctx context.Context, round *tournamentv1.Round) error {
	const key = `tournament_id, number`
	return put(ctx, tx, "club_rounds", key, key, `format, round`, []blob{encode(round)},
		func(b blob) []any { return []any{round.GetTournamentId(), round.GetNumber(), b.format, b.data} })
}
