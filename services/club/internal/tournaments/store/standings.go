package store

import (
	"context"
	"math"

	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	"github.com/corazones-online/corazones/services/club/internal/formats"
)

// Standing is an entrant and their place.
type Standing struct {
	Entrant
	Place int
	// RoundsCounted is read with the entrant, since a round may end between two queries.
	RoundsCounted int
}

// Rank is where a page of standings ended.
type Rank struct{ Key, Tiebreak, Seed int64 }

// Rank returns a standing's position. No two have the same.
func (s *Standing) Rank() Rank { return Rank{-s.Key(), int64(s.Tiebreak), int64(s.Seed)} }

// Top is the position before the first standing.
var Top = Rank{Key: math.MinInt64}

const (
	// ranked is the entrants of the tournament $1 who were not removed, in the words of their index.
	ranked        = `FROM club_entrants WHERE tournament_id = $1 AND state <> 4`
	roundsCounted = `(SELECT rounds_counted FROM club_tournaments WHERE id = $1)`
)

// Standings lists a tournament's entrants, best first, without those who were removed.
func (r Reader) Standings(ctx context.Context, tournamentID string, after Rank, limit int) ([]*Standing, error) {
	// Before the page come some entrants, and the last of those has a place. One query reads all, so that they agree.
	var before, place int
	rows, err := sqlstore.Select(ctx, r.SQL, func(s *Standing) []any { return append(s.columns(), &s.RoundsCounted, &before, &place) }, `
		SELECT `+entrantColumns+`, `+roundsCounted+`,
			(SELECT COUNT(*) `+ranked+` AND (sort_key, tiebreak, seed) <= ($2, $3, $4)),
			(SELECT COUNT(*) + 1 `+ranked+` AND (sort_key, tiebreak) < ($2, $3))
		`+ranked+` AND (sort_key, tiebreak, seed) > ($2, $3, $4) ORDER BY sort_key, tiebreak, seed LIMIT $5`,
		tournamentID, after.Key, after.Tiebreak, after.Seed, limit)
	page := pointers(rows)
	for i, s := range page {
		if rank := s.Rank(); rank.Key != after.Key || rank.Tiebreak != after.Tiebreak {
			after, place = rank, before+i+1
		}
		s.Place = place
	}
	return page, err
}

// Standing returns nil for somebody who is not in the standings.
func (r Reader) Standing(ctx context.Context, tournamentID, userID string) (*Standing, error) {
	rows, err := sqlstore.Select(ctx, r.SQL, func(s *Standing) []any { return append(s.columns(), &s.RoundsCounted, &s.Place) }, `
		SELECT `+entrantColumns+`, `+roundsCounted+`,
			(SELECT COUNT(*) + 1 `+ranked+` AND (sort_key, tiebreak) < (own.sort_key, own.tiebreak))
		FROM club_entrants own WHERE tournament_id = $1 AND user_id = $2`, tournamentID, userID)
	if len(rows) == 0 || rows[0].State == formats.Removed {
		return nil, err
	}
	return &rows[0], nil
}
