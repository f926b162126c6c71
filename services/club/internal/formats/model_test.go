package formats_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/corazones-online/corazones/services/club/internal/formats"
)

const (
	rounds    = 4
	handCount = 2
)

// tournament is played in memory, with random scores, withdrawals, late entries, forfeits and lost games.
type tournament struct {
	formats.Plan
	random   *rand.Rand
	all      []*formats.Entrant
	byID     map[string]*formats.Entrant
	earlier  []formats.Table
	finished [][]formats.Game // by round
}

// round is what a property may look at: who was to be seated, how they stood then, and where they were put.
type round struct {
	active []formats.Entrant
	tables []formats.Table
}

// everySize plays a tournament of each size from 2 to 200. It calls seated before each round's games, and over at the end.
func everySize(t *testing.T, plan formats.Plan, seated func(*tournament, round) error, over func(*tournament) error) {
	t.Helper()
	plan.HandCount = handCount
	for size := 2; size <= 200; size++ {
		m := &tournament{Plan: plan, random: rand.New(rand.NewPCG(uint64(size), uint64(plan.Format))), byID: map[string]*formats.Entrant{}}
		for range size {
			m.enter()
		}
		for number := 1; ; number++ {
			r := m.seat(number)
			if r.tables == nil {
				break
			}
			if seated != nil {
				if err := seated(m, r); err != nil {
					t.Fatalf("%v of %d, round %d: %v", plan.Format, size, number, err)
				}
			}
			m.play(r.tables)
			if knockout := plan.Format == formats.Knockout; knockout && len(r.tables) == 1 || !knockout && number == rounds {
				break
			}
			m.comeAndGo()
		}
		if over != nil {
			if err := over(m); err != nil {
				t.Fatalf("%v of %d: %v", plan.Format, size, err)
			}
		}
	}
}

func (m *tournament) enter() {
	e := &formats.Entrant{ID: fmt.Sprint("e", len(m.all)), Seed: len(m.all), State: formats.Active}
	m.all, m.byID[e.ID] = append(m.all, e), e
}

func (m *tournament) seat(number int) (r round) {
	var active []*formats.Entrant
	for _, e := range m.all {
		if e.State == formats.Active {
			active, r.active = append(active, e), append(r.active, *e)
		}
	}
	if len(active) < 2 {
		return round{}
	}
	r.tables = m.Seat(active, m.earlier, m.random)
	for _, e := range active {
		m.Begin(number, e)
	}
	return r
}

func (m *tournament) oneIn(n int) bool { return m.random.IntN(n) == 0 }

func (m *tournament) play(tables []formats.Table) {
	games := make([]formats.Game, len(tables))
	for i, table := range tables {
		games[i] = m.game(table)
		if !m.CountsWholeRounds() {
			m.Count(games[i:i+1], m.byID)
		}
	}
	if m.CountsWholeRounds() {
		m.Count(games, m.byID)
	}
	m.earlier, m.finished = append(m.earlier, tables...), append(m.finished, games)
}

func (m *tournament) game(table formats.Table) formats.Game {
	game := formats.Game{Table: table, Void: m.oneIn(25)}
	if game.Void {
		return game
	}
	game.Hands = make([][4]formats.Holding, handCount)
	for at, id := range table {
		seat := &game.Seats[at]
		seat.Absent = id != "" && m.oneIn(15)
		seat.Forfeited = seat.Absent || id != "" && m.oneIn(15)
		for hand := range game.Hands {
			points := m.random.IntN(4) // few values, so that ties are common
			game.Hands[hand][at] = formats.Holding{Points: points, Missed: seat.Absent || seat.Forfeited && hand > 0}
			seat.Total += points
		}
	}
	return game
}

func (m *tournament) comeAndGo() {
	for _, e := range m.all {
		if e.State == formats.Active && m.oneIn(12) {
			e.State = formats.Withdrawn
		}
	}
	for m.Format != formats.Knockout && m.oneIn(2) {
		m.enter()
	}
}

func people(table formats.Table) (ids []string) {
	for _, id := range table {
		if id != "" {
			ids = append(ids, id)
		}
	}
	return ids
}
