package formats

import (
	"cmp"
	"slices"
)

const (
	// goOn is how many entrants of a knockout table reach the next round.
	goOn = 2
	// forfeitPlace is behind everybody at a knockout table who played on.
	forfeitPlace = seats + 1
	// maxMisses is how many rounds an entrant misses before they are withdrawn.
	maxMisses = 2
	// handPoints is the most that a hand can cost, so what the Swiss tiebreak takes a hand that was not played to cost.
	handPoints = 26
	// meanHandPoints is what it takes a hand of a void game to cost, rounded up.
	meanHandPoints = 7
)

// Begin notes that an entrant has a seat in a round.
func (p Plan) Begin(round int, e *Entrant) {
	if p.Format == Knockout {
		e.Sum, e.Tiebreak = float64(round), 0
	}
}

// Count adds games of one round to the records of their entrants, who must all be in the map.
func (p Plan) Count(games []Game, entrants map[string]*Entrant) {
	var percentages [][seats]float64
	if p.Format == Duplicate {
		percentages = roundPercentages(games, p.HandCount)
	}
	for i, game := range games {
		if p.Format == Knockout {
			knockOut(game, entrants)
		}
		for at, id := range game.Table {
			if id == "" {
				continue
			}
			e := entrants[id]
			switch p.Format {
			case Swiss:
				p.countSwiss(game, at, e)
			case Duplicate:
				e.Sum += percentages[i][at]
			}
			countAttendance(game, at, e)
		}
	}
}

// Miss notes that nobody was seated at a table, because each of its entrants was in another game.
func (p Plan) Miss(table Table, entrants map[string]*Entrant) {
	for _, id := range table {
		if id != "" && p.Format == Knockout {
			entrants[id].Tiebreak = forfeitPlace
			entrants[id].stop(KnockedOut)
		} else if id != "" {
			entrants[id].miss()
		}
	}
}

// MayWin reports whether an entrant who is in first place has earned it, and is not just one of many who gave up.
func (p Plan) MayWin(e *Entrant) bool {
	return e.Played > 0 && e.Key() > 0 && (p.Format != Knockout || e.Tiebreak != forfeitPlace)
}

func countAttendance(game Game, at int, e *Entrant) {
	switch outcome := game.Seats[at]; {
	case game.Void:
	case outcome.Absent:
		e.miss()
	default:
		e.Played++
		e.CardPoints += outcome.Total
	}
}

func (e *Entrant) miss() {
	if e.Missed++; e.Missed >= maxMisses {
		e.stop(Withdrawn)
	}
}

func (o Outcome) gaveUp() bool { return o.Forfeited || o.Absent }

// countSwiss gives 1 for each seat that finished behind, and a half for each that tied. That is 3, 2, 1 and 0 by place.
func (p Plan) countSwiss(game Game, at int, e *Entrant) {
	switch own := game.Seats[at]; {
	case game.Void:
		e.Sum += 1.5
		e.Tiebreak += (meanHandPoints - handPoints) * p.HandCount
	case !own.gaveUp():
		for other, outcome := range game.Seats {
			if other != at && (outcome.gaveUp() || outcome.Total > own.Total) {
				e.Sum++
			} else if other != at && outcome.Total == own.Total {
				e.Sum += 0.5
			}
		}
		e.Tiebreak += own.Total - handPoints*p.HandCount
	}
}

// knockOut places a table's entrants among themselves, and lets the best two go on. Equal totals share a place, and
// of those the better seed goes on. In a void game all are equal.
func knockOut(game Game, entrants map[string]*Entrant) {
	var stayed []int
	for at, id := range game.Table {
		if id != "" && (game.Seats[at].gaveUp() || entrants[id].State == Removed) {
			entrants[id].Tiebreak = forfeitPlace
			entrants[id].stop(KnockedOut)
		} else if id != "" {
			stayed = append(stayed, at)
		}
	}
	total := func(at int) int { return game.Seats[at].Total }
	slices.SortFunc(stayed, func(a, b int) int {
		return cmp.Or(cmp.Compare(total(a), total(b)), cmp.Compare(entrants[game.Table[a]].Seed, entrants[game.Table[b]].Seed))
	})
	for rank, at := range stayed {
		e := entrants[game.Table[at]]
		e.Tiebreak = 1 + slices.IndexFunc(stayed, func(other int) bool { return total(other) == total(at) })
		if rank >= goOn {
			e.stop(KnockedOut)
		}
	}
}
