package formats_test

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/services/club/internal/formats"
)

var plans = []formats.Plan{{Format: formats.Swiss}, {Format: formats.Knockout}, {Format: formats.Duplicate}}

func TestEachEntrantIsSeatedOnceAndBotsAreSpreadEvenly(t *testing.T) {
	t.Parallel()
	for _, plan := range plans {
		everySize(t, plan, func(_ *tournament, r round) error {
			var want, seated []string
			var sizes []int
			for _, e := range r.active {
				want = append(want, e.ID)
			}
			for _, table := range r.tables {
				seated, sizes = append(seated, people(table)...), append(sizes, len(people(table)))
			}
			slices.Sort(want)
			slices.Sort(seated)
			fewest := (len(want) + 3) / 4
			if plan.Format == formats.Duplicate {
				fewest = max(fewest, 2)
			}
			switch {
			case !slices.Equal(want, seated):
				return fmt.Errorf("%v were seated, not %v", seated, want)
			case len(r.tables) != fewest:
				return fmt.Errorf("%d tables, not %d", len(r.tables), fewest)
			case slices.Max(sizes)-slices.Min(sizes) > 1 || slices.Min(sizes) == 0:
				return fmt.Errorf("the tables have %v entrants", sizes)
			}
			return nil
		}, nil)
	}
}

// pairs counts how often two entrants have met.
type pairs map[[2]string]int

func pairsAt(tables []formats.Table) pairs {
	met := pairs{}
	for _, table := range tables {
		for _, a := range people(table) {
			for _, b := range people(table) {
				met[[2]string{a, b}]++
			}
		}
	}
	return met
}

func (met pairs) repeats(tables ...formats.Table) (count int) {
	for _, table := range tables {
		for i, a := range table {
			for _, b := range table[:i] {
				count += met[[2]string{a, b}]
			}
		}
	}
	return count
}

// In a Swiss round a swap reaches four tables up or down, and in a duplicate one any table.
func TestNoSwapOfTwoEntrantsLeavesFewerRepeatedTablemates(t *testing.T) {
	t.Parallel()
	for plan, reach := range map[formats.Plan]int{{Format: formats.Swiss}: 4, {Format: formats.Duplicate}: 1000} {
		everySize(t, plan, func(m *tournament, r round) error {
			met := pairsAt(m.earlier)
			for i, one := range r.tables {
				if met.repeats(one) == 0 {
					continue
				}
				if len(r.active) >= 40 && plan.Format == formats.Duplicate {
					return errors.New("there is room for nobody to meet twice")
				}
				for j, other := range r.tables {
					if j != i && max(i-j, j-i) <= reach && swapHelps(met, one, other) {
						return fmt.Errorf("a swap between %v and %v would help", one, other)
					}
				}
			}
			return nil
		}, nil)
	}
}

func swapHelps(met pairs, one, other formats.Table) bool {
	for at := range one {
		for there := range other {
			a, b := one, other
			if a[at], b[there] = b[there], a[at]; a[at] != "" && b[there] != "" && met.repeats(a, b) < met.repeats(one, other) {
				return true
			}
		}
	}
	return false
}

func TestSwissSeatsByStandingWhereNobodyHasMet(t *testing.T) {
	t.Parallel()
	everySize(t, formats.Plan{Format: formats.Swiss}, func(m *tournament, r round) error {
		var entrants []*formats.Entrant
		for i := range r.active {
			entrants = append(entrants, &r.active[i])
		}
		tables := m.Seat(entrants, nil, rand.New(rand.NewPCG(1, 1)))
		for i := 1; i < len(tables); i++ {
			for _, above := range people(tables[i-1]) {
				for _, below := range people(tables[i]) {
					if a, b := m.byID[above], m.byID[below]; cmp.Or(formats.Compare(a, b), a.Seed-b.Seed) > 0 {
						return fmt.Errorf("%v sits above %v", a, b)
					}
				}
			}
		}
		return nil
	}, nil)
}

func TestAKnockoutKeepsItsTopSeedsApartAndEndsInTime(t *testing.T) {
	t.Parallel()
	everySize(t, formats.Plan{Format: formats.Knockout}, func(_ *tournament, r round) error {
		for i, table := range r.tables { // the active are in the order of their seeds
			if !slices.Contains(table[:], r.active[i].ID) {
				return fmt.Errorf("seed %d is not at table %[1]d", i+1)
			}
		}
		return nil
	}, func(m *tournament) error {
		if most := formats.KnockoutRounds(len(m.all)); len(m.finished) > most {
			return fmt.Errorf("%d rounds, not %d", len(m.finished), most)
		}
		return nil
	})
	for entrants, want := range map[int]int{2: 1, 4: 1, 5: 2, 8: 2, 9: 3, 16: 3, 17: 4, 2000: 10} {
		require.Equal(t, want, formats.KnockoutRounds(entrants), "%d entrants", entrants)
	}
}

func TestInDuplicateBotsHoldTheSameCardsAtEveryTable(t *testing.T) {
	t.Parallel()
	everySize(t, formats.Plan{Format: formats.Duplicate}, func(_ *tournament, r round) error {
		shortest := r.tables[len(r.tables)-1]
		for _, table := range r.tables {
			for at, id := range table {
				if id == "" && shortest[at] != "" {
					return fmt.Errorf("%v beside %v", table, shortest)
				}
			}
		}
		return nil
	}, nil)
}
