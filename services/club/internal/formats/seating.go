package formats

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// Table has the id of the entrant in each seat, north first. An empty id is a bot.
type Table [seats]string

// Seat returns a round's tables, with each of two or more entrants at one. earlier has the tables of the rounds before.
func (p Plan) Seat(entrants []*Entrant, earlier []Table, random *rand.Rand) []Table {
	order := slices.SortedFunc(slices.Values(entrants), func(a, b *Entrant) int { return cmp.Compare(a.Seed, b.Seed) })
	var groups [][]string
	switch count := tablesFor(len(order)); p.Format {
	case Knockout:
		groups = snake(order, count)
	case Duplicate:
		random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		groups = inOrder(order, max(count, 2)) // or there would be nobody to compare with
		mix(groups, meetingsAt(earlier), len(groups))
	default:
		slices.SortStableFunc(order, Compare)
		groups = inOrder(order, count)
		mix(groups, meetingsAt(earlier), swissReach)
	}
	// Bots have the same seats at every table, so that in duplicate people are compared with people where they can be.
	first, tables := random.IntN(seats), make([]Table, len(groups))
	for i, group := range groups {
		for at, from := range random.Perm(len(group)) {
			tables[i][(first+at)%seats] = group[from]
		}
	}
	return tables
}

func tablesFor(entrants int) int { return (entrants + seats - 1) / seats }

// inOrder cuts a list into groups whose sizes differ by one at most, the larger first.
func inOrder(order []*Entrant, count int) [][]string {
	groups := make([][]string, count)
	for i := range groups {
		size := (len(order) + count - i - 1) / (count - i)
		for _, e := range order[:size] {
			groups[i] = append(groups[i], e.ID)
		}
		order = order[size:]
	}
	return groups
}

// snake deals a list out to the groups and back again, so that the strongest meet last.
func snake(order []*Entrant, count int) [][]string {
	groups := make([][]string, count)
	for i, e := range order {
		at := i % count
		if i/count%2 == 1 {
			at = count - 1 - at
		}
		groups[at] = append(groups[at], e.ID)
	}
	return groups
}
