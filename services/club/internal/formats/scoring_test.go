package formats_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	"github.com/corazones-online/corazones/pkg/engine"
	"github.com/corazones-online/corazones/services/club/internal/formats"
)

// eachSeat visits every seat that an entrant has had.
func (m *tournament) eachSeat(visit func(id string, round, table, at int)) {
	for round, games := range m.finished {
		for table, game := range games {
			for at, id := range game.Table {
				if id != "" {
					visit(id, round, table, at)
				}
			}
		}
	}
}

func (m *tournament) checkScores(want map[string]float64) error {
	for _, e := range m.all {
		if got := m.Score(e.Key(), len(m.finished)); math.Abs(got-want[e.ID]) > 1e-5 {
			return fmt.Errorf("%s has %v, not %v", e.ID, got, want[e.ID])
		}
	}
	return nil
}

func places(game formats.Game) [4]int {
	var totals [4]int
	var forfeited [4]bool
	for at, seat := range game.Seats {
		totals[at], forfeited[at] = seat.Total, seat.Forfeited
	}
	return engine.Places(totals, forfeited)
}

func TestSwissScoresAgreeWithACountByPlaces(t *testing.T) {
	t.Parallel()
	everySize(t, formats.Plan{Format: formats.Swiss}, nil, func(m *tournament) error {
		want, spared := map[string]float64{}, map[string]int{}
		m.eachSeat(func(id string, round, table, at int) {
			game := m.finished[round][table]
			if game.Seats[at].Forfeited {
				return
			}
			all := places(game) // all four share the first place of a void game
			sharing := slices.DeleteFunc(slices.Clone(all[:]), func(place int) bool { return place != all[at] })
			shared := 0
			for _, points := range []int{3, 2, 1, 0}[all[at]-1:][:len(sharing)] {
				shared += points
			}
			want[id] += float64(shared) / float64(len(sharing))
			if spared[id] += 26*handCount - game.Seats[at].Total; game.Void {
				spared[id] -= 7 * handCount
			}
		})
		for _, e := range m.all {
			if first := m.all[0]; formats.Compare(e, first) != cmp.Or(cmp.Compare(want[first.ID], want[e.ID]), cmp.Compare(spared[first.ID], spared[e.ID])) {
				return fmt.Errorf("%v and %v are in the wrong order", e, first)
			}
		}
		return m.checkScores(want)
	})
}

func TestDuplicateScoresAgreeWithACountOfEveryPair(t *testing.T) {
	t.Parallel()
	everySize(t, formats.Plan{Format: formats.Duplicate}, nil, func(m *tournament) error {
		want := map[string]float64{}
		m.eachSeat(func(id string, round, table, at int) {
			for hand := range handCount {
				want[id] += handPercentage(m.finished[round], table, hand, at) / handCount / float64(len(m.finished))
			}
		})
		return m.checkScores(want)
	})
}

func handPercentage(games []formats.Game, table, hand, at int) float64 {
	if games[table].Void {
		return 50
	}
	own, got, most := games[table].Hands[hand][at], 0, 0
	for i := range games {
		if i != table && !games[i].Void {
			got, most = got+1+cmp.Compare(games[i].Hands[hand][at].Points, own.Points), most+2
		}
	}
	switch {
	case own.Missed:
		return 0
	case most == 0:
		return 50
	}
	return 100 * float64(got) / float64(most)
}

func TestAKnockoutScoresTheRoundReachedAndOnlyTheBestTwoGoOn(t *testing.T) {
	t.Parallel()
	everySize(t, formats.Plan{Format: formats.Knockout}, nil, func(m *tournament) error {
		reached, place, out := map[string]float64{}, map[string]int{}, map[string]bool{}
		var err error
		m.eachSeat(func(id string, round, table, at int) {
			if out[id] {
				err = fmt.Errorf("%s went on to round %d", id, round+1)
			}
			game, ahead := m.finished[round][table], 0
			reached[id], place[id] = float64(round+1), 1
			for there, other := range game.Table {
				if lead := game.Seats[at].Total - game.Seats[there].Total; other != "" && !game.Seats[there].Forfeited && lead > 0 {
					ahead, place[id] = ahead+1, place[id]+1
				} else if other != "" && !game.Seats[there].Forfeited && lead == 0 && m.byID[other].Seed < m.byID[id].Seed {
					ahead++
				}
			}
			if out[id] = ahead >= 2 || game.Seats[at].Forfeited; game.Seats[at].Forfeited {
				place[id] = 5
			}
		})
		for _, e := range m.all {
			if e.Tiebreak != place[e.ID] || (e.State == formats.KnockedOut) != out[e.ID] {
				return fmt.Errorf("%v should have the place %d, and out = %t", e, place[e.ID], out[e.ID])
			}
		}
		return cmp.Or(err, m.checkScores(reached))
	})
}

func TestWhoeverMissesTwoRoundsIsWithdrawn(t *testing.T) {
	t.Parallel()
	plan, table := formats.Plan{Format: formats.Swiss, HandCount: 1}, formats.Table{"absent", "late"}
	entrants := map[string]*formats.Entrant{"absent": {State: formats.Active}, "late": {State: formats.Active}}
	plan.Miss(table, entrants)
	plan.Count([]formats.Game{{Table: table, Void: true}}, entrants)
	require.Equal(t, formats.Active, entrants["absent"].State, "a lost game is nobody's fault")

	plan.Count([]formats.Game{{Table: table, Seats: [4]formats.Outcome{{Absent: true}, {Forfeited: true, Total: 9}}}}, entrants)
	require.Equal(t, formats.Withdrawn, entrants["absent"].State)
	require.Equal(t, formats.Entrant{State: formats.Active, Sum: 1.5, Tiebreak: -19, CardPoints: 9, Played: 1, Missed: 1}, *entrants["late"])
}

func TestNobodyWinsIfEverybodyGivesUp(t *testing.T) {
	t.Parallel()
	for _, plan := range plans {
		for _, gaveUp := range []bool{false, true} {
			plan.HandCount = 1
			entrants := map[string]*formats.Entrant{"ana": {}, "ben": {}}
			game := formats.Game{Table: formats.Table{"ana", "ben"}, Seats: [4]formats.Outcome{{Forfeited: gaveUp}, {Forfeited: true}}}
			game.Hands = [][4]formats.Holding{{{Missed: gaveUp}, {Missed: true}}}
			plan.Begin(1, entrants["ana"])
			plan.Count([]formats.Game{game}, entrants)
			require.Equal(t, !gaveUp, plan.MayWin(entrants["ana"]), plan.Format)
		}
	}
}

func TestAResultSaysWhoMissedAHandAndWhoNeverCame(t *testing.T) {
	t.Parallel()
	result := &clusterv1.GameResult{Reason: gamev1.EndReason_END_REASON_FINISHED, Hands: []*gamev1.HandRecord{{}}}
	hand := result.GetHands()[0]
	for at, byBot := range []int{4, 5, 14, 14} { // of 14 moves
		seat := gamev1.Seat(at + 1)
		result.Standings = append(result.Standings, &gamev1.Standing{Seat: seat, Total: int32(at), Forfeited: at == 1})
		hand.Scores, hand.Passes = append(hand.Scores, &gamev1.Score{Seat: seat, Points: int32(at)}), append(hand.Passes, &gamev1.Pass{Seat: seat, ByBot: true})
		for move := 1; move < 14; move++ {
			hand.Plays = append(hand.Plays, &gamev1.Play{Seat: seat, ByBot: move < byBot})
		}
	}
	table := formats.Table{"ana", "ben", "busy"}
	require.Equal(t, formats.Game{
		Table: table,
		Seats: [4]formats.Outcome{{}, {Total: 1, Forfeited: true}, {Total: 2, Absent: true}, {Total: 3}},
		Hands: [][4]formats.Holding{{{}, {Points: 1, Missed: true}, {Points: 2, Missed: true}, {Points: 3}}},
	}, formats.GameOf(table, result))

	result.Reason = gamev1.EndReason_END_REASON_CANCELLED
	require.Equal(t, formats.Game{Table: table, Void: true}, formats.GameOf(table, result))
	require.Equal(t, formats.Game{Table: table, Void: true}, formats.GameOf(table, nil))
}
