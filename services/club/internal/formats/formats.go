// Package formats seats and scores the rounds of a tournament. It is pure: it reads entrants and games, and changes
// entrants in memory, which the caller stores.
package formats

import (
	"cmp"
	"math"

	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
)

// The formats.
const (
	Swiss     = tournamentv1.Format_FORMAT_SWISS
	Knockout  = tournamentv1.Format_FORMAT_KNOCKOUT
	Duplicate = tournamentv1.Format_FORMAT_DUPLICATE
)

// The states of an entrant.
const (
	Active     = tournamentv1.EntryState_ENTRY_STATE_ACTIVE
	Withdrawn  = tournamentv1.EntryState_ENTRY_STATE_WITHDRAWN
	KnockedOut = tournamentv1.EntryState_ENTRY_STATE_KNOCKED_OUT
	Removed    = tournamentv1.EntryState_ENTRY_STATE_REMOVED
)

const seats = 4

// Plan is what a tournament's organiser chose, as far as seats and scores depend on it.
type Plan struct {
	Format    tournamentv1.Format
	HandCount int
}

// MinEntrants is how many entrants a tournament needs to start. A duplicate one needs more than one table holds.
func (p Plan) MinEntrants() int {
	if p.Format == Duplicate {
		return seats + 1
	}
	return 2
}

// CountsWholeRounds reports whether a game can be counted only with all the others of its round.
func (p Plan) CountsWholeRounds() bool { return p.Format == Duplicate }

// KnockoutRounds is how many rounds bring a number of entrants down to one table, and play that.
func KnockoutRounds(entrants int) int {
	if entrants <= seats {
		return 1
	}
	return 1 + KnockoutRounds(goOn*tablesFor(entrants))
}

// Entrant is somebody's record in a tournament.
type Entrant struct {
	ID    string
	Seed  int // lower is stronger, and no two have the same
	State tournamentv1.EntryState

	// Sum is their points for places, the round that they reached, or the sum of their percentages.
	Sum float64
	// Tiebreak tells equal sums apart. Lower is better.
	Tiebreak   int
	CardPoints int
	Played     int // rounds
	Missed     int // rounds, since they last joined
}

// Key is an entrant's Sum as a whole number, so that sums which differ only by rounding are equal.
func (e *Entrant) Key() int64 { return int64(math.Round(e.Sum * 1e6)) }

// Compare orders entrants best first. Those for whom it gives 0 share a place.
func Compare(a, b *Entrant) int {
	return cmp.Or(cmp.Compare(b.Key(), a.Key()), cmp.Compare(a.Tiebreak, b.Tiebreak))
}

// Score is the score that the standings show for a Key, once a number of rounds are over.
func (p Plan) Score(key int64, roundsOver int) float64 {
	if p.Format == Duplicate {
		return float64(key) / 1e6 / float64(max(roundsOver, 1))
	}
	return float64(key) / 1e6
}

// stop keeps an entrant out of the rounds to come, unless something has already.
func (e *Entrant) stop(state tournamentv1.EntryState) {
	if e.State == Active {
		e.State = state
	}
}
