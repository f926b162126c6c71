package formats

// swissReach is how many tables up or down a Swiss entrant is moved, in one swap, to avoid an earlier tablemate.
const swissReach = 4

// meetings counts how often two entrants have shared a table.
type meetings map[string]map[string]int

func meetingsAt(tables []Table) meetings {
	met := meetings{}
	for _, table := range tables {
		for _, id := range table {
			for _, other := range table {
				if id == "" || other == "" || id == other {
					continue
				}
				if met[id] == nil {
					met[id] = map[string]int{}
				}
				met[id][other]++
			}
		}
	}
	return met
}

// repeats counts an entrant's earlier meetings with a group, apart from one of its members.
func (m meetings) repeats(id string, group []string, apart string) (count int) {
	for _, other := range group {
		if other != apart {
			count += m[id][other]
		}
	}
	return count
}

// mix swaps entrants between groups that are at most reach apart, until no such swap leaves fewer repeats. Each swap
// removes at least one, so it ends.
func mix(groups [][]string, met meetings, reach int) {
	for improved := true; improved; {
		improved = false
		for i, group := range groups {
			for at := range group {
				if met.repeats(group[at], group, "") > 0 && swapNearest(groups, i, at, met, reach) {
					improved = true
				}
			}
		}
	}
}

// swapNearest makes the first swap that helps one entrant, trying the nearest groups first.
func swapNearest(groups [][]string, i, at int, met meetings, reach int) bool {
	own, id := groups[i], groups[i][at]
	for distance := 1; distance <= reach; distance++ {
		for _, j := range [2]int{i + distance, i - distance} {
			if j < 0 || j >= len(groups) {
				continue
			}
			for k, other := range groups[j] {
				before := met.repeats(id, own, "") + met.repeats(other, groups[j], "")
				if met.repeats(id, groups[j], other)+met.repeats(other, own, id) < before {
					own[at], groups[j][k] = other, id
					return true
				}
			}
		}
	}
	return false
}
