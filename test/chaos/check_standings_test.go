//go:build linux

package chaos

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/stretchr/testify/assert"

	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
)

// tally is what the tournaments that have been checked come to.
type tally struct {
	tournaments, games, void, unrecorded, displaced int
}

// add checks a tournament.
func (all *tally) add(h tournamentHistory, c *circuit) {
	t := c.t
	all.tournaments++
	assert.Equal(t, tournamentv1.TournamentState_TOURNAMENT_STATE_FINISHED, h.GetState(), h.Tournament)
	lines := map[string]*line{}
	for _, id := range h.userIDs {
		lines[id] = &line{}
	}
	for i, round := range h.rounds {
		var owed, drawn []string
		for id, l := range lines {
			if l.stillIn == i && l.missed < 2 {
				owed = append(owed, id)
			}
		}
		for _, table := range round.tables {
			all.addTable(table, round, c)
			for at, id := range table.due {
				if id != "" {
					drawn = append(drawn, id)
					lines[id].count(h.GetFormat(), i+1, round, table, at)
				}
			}
		}
		assert.Len(t, slices.Compact(slices.Sorted(slices.Values(drawn))), len(drawn), "somebody has two seats in round %d of %v", i+1, h.Tournament)
		assert.Subset(t, drawn, owed, "round %d of %v", i+1, h.Tournament)
	}

	assert.Len(t, h.standings, len(lines))
	for _, standing := range h.standings {
		own, place, score := lines[standing.GetUserId()], 1, lines[standing.GetUserId()].score
		for _, other := range lines {
			if cmp.Or(cmp.Compare(math.Round(1e4*own.score), math.Round(1e4*other.score)), other.tiebreak-own.tiebreak) < 0 {
				place++
			}
		}
		if h.GetFormat() == duplicate {
			score /= float64(len(h.rounds))
		}
		assert.InDelta(t, score, standing.GetScore(), 1e-4, "%v in %v", standing, h.Tournament)
		assert.Equal(t, []int{place, own.cardPoints, own.played},
			[]int{int(standing.GetPlace()), int(standing.GetCardPoints()), int(standing.GetRoundsPlayed())}, "%v in %v", standing, h.Tournament)
	}
}

// addTable checks that only a failure of Redis has cost a game or a seat.
func (all *tally) addTable(table tableHistory, round roundHistory, c *circuit) {
	switch {
	case table.void():
		all.void++
		assert.True(c.t, c.redisFailedNear(round.span), "void for no reason: %v", table.RoundTable)
	case table.finished() && table.record == nil:
		all.unrecorded++
	case table.RoundTable != nil:
		assert.True(c.t, table.finished(), "still in play: %v", table.RoundTable)
	}
	if table.RoundTable != nil {
		all.games++
	}
	// Lobby may start a game again if it is lost soon after its start. The margin is for the roles' reading of Redis's clock.
	if at, lost := c.lost[table.GetTableId()]; lost && table.record != nil {
		played := span{table.record.GetStartTime().AsTime().Add(100 * time.Millisecond), table.record.GetEndTime().AsTime()}
		assert.False(c.t, played.overlaps(span{at, at}), "Redis did not lose %v", table.RoundTable)
	}
	for at := range table.due {
		if table.displaced(at) {
			all.displaced++
			assert.True(c.t, c.redisFailedNear(round.span), "%s was not seated at %v", table.due[at], table.RoundTable)
		}
	}
}

// line is an entrant's standing, counted from games of one hand by rules that share no code with club's.
type line struct {
	score                                float64
	tiebreak, cardPoints, played, missed int
	// stillIn is the last round after which they were sure to go on.
	stillIn int
}

func (l *line) count(format tournamentv1.Format, number int, round roundHistory, table tableHistory, at int) {
	present := table.finished() && !table.absent(at)
	if present {
		l.played, l.cardPoints = l.played+1, l.cardPoints+table.total(at)
	} else if !table.void() {
		l.missed++
	}
	if format != duplicate && present && table.gaveUp(at) {
		present = false // they have played, but for no points
	}
	var ahead, level, behind int // of the other seats, or in a knockout of the other entrants
	for other, id := range table.due {
		switch {
		case !present, other == at, format == knockout && id == "":
		case table.gaveUp(other), table.total(other) > table.total(at):
			behind++
		case table.total(other) == table.total(at):
			level++
		default:
			ahead++
		}
	}
	if format != knockout || present && ahead+level < 2 {
		l.stillIn = number
	}
	switch {
	case format == knockout && (present || table.void()):
		l.score, l.tiebreak = float64(number), 1+ahead
	case format == knockout:
		l.score, l.tiebreak = float64(number), 5
	case format == swiss && present:
		l.score, l.tiebreak = l.score+float64(behind)+float64(level)/2, l.tiebreak+table.total(at)-26
	case format == swiss && table.void():
		l.score, l.tiebreak = l.score+1.5, l.tiebreak+7-26
	case format == duplicate && table.void():
		l.score += 50
	case format == duplicate && present:
		l.score += round.percentage(table, at)
	}
}

// percentage compares a seat with the same one at the round's other tables.
func (r roundHistory) percentage(table tableHistory, at int) float64 {
	if own, all := table.moves(at); 3*own < 2*all {
		return 0
	}
	var won, most float64
	for _, other := range r.tables {
		if other.finished() && other.GetTableId() != table.GetTableId() {
			won, most = won+1+float64(cmp.Compare(other.total(at), table.total(at))), most+2
		}
	}
	if most == 0 {
		return 50
	}
	return 100 * won / most
}

func (t tableHistory) finished() bool {
	return t.GetState() == tournamentv1.GameState_GAME_STATE_FINISHED
}

func (t tableHistory) void() bool       { return t.GetState() == tournamentv1.GameState_GAME_STATE_VOID }
func (t tableHistory) total(at int) int { return int(t.GetStandings()[at].GetTotal()) }

func (t tableHistory) displaced(at int) bool {
	return t.due[at] != "" && (t.RoundTable == nil || t.GetPlayers()[at].GetUserId() != t.due[at])
}

// absent reports whether a seat's entrant made no move in a finished game.
func (t tableHistory) absent(at int) bool {
	own, all := t.moves(at)
	return t.displaced(at) || t.due[at] != "" && all > 0 && own == 0
}

func (t tableHistory) gaveUp(at int) bool { return t.absent(at) || t.GetStandings()[at].GetForfeited() }

// moves counts a seat's moves in the record, and those of them that no bot made.
func (t tableHistory) moves(at int) (own, all int) {
	count := func(seat gamev1.Seat, byBot bool) {
		if seat == gamev1.Seat_SEAT_NORTH+gamev1.Seat(at) {
			if all++; !byBot {
				own++
			}
		}
	}
	for _, hand := range t.record.GetHands() {
		for _, pass := range hand.GetPasses() {
			count(pass.GetSeat(), pass.GetByBot())
		}
		for _, play := range hand.GetPlays() {
			count(play.GetSeat(), play.GetByBot())
		}
	}
	return own, all
}
