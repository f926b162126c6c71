package model

import (
	"cmp"
	"math"
	"slices"

	"github.com/corazones-online/corazones/pkg/engine"
)

// Of the 286 possible passes, these many are worth a search.
const likelyPasses, moonPasses = 20, 4

// Shortlist returns the passes that the policy likes best, and those that leave the
// best hand for a moon. The policy picks one card at a time, and so overlooks
// passes that are good only when all three cards serve that plan.
func (m *Model) Shortlist(rules engine.Rules, d engine.Direction, dealt engine.Cards) []Move {
	plain := dealt &^ (queen | prize(rules))
	var list, rest []Move
	for _, move := range m.rankPasses(rules, d, dealt) {
		// Giving the lower of two touching cards is much the same as giving the higher.
		repeats := (move.Cards&plain)<<1&^twos&plain&^move.Cards != 0
		if len(list) < likelyPasses && !repeats {
			list = append(list, move)
		} else {
			rest = append(rest, move)
		}
	}

	moonCost := func(move Move) int {
		cost := 16 * int(weakness(dealt&^move.Cards, engine.Deck&^dealt|move.Cards))
		for c := range move.Cards.All() {
			cost += int(c.Rank()) * (1 + int(flag(c.Suit() == engine.Hearts)))
		}
		return cost
	}
	slices.SortStableFunc(rest, func(a, b Move) int { return moonCost(a) - moonCost(b) })
	for _, move := range rest[:moonPasses] {
		list = append(list, Move{Cards: move.Cards, Merit: list[len(list)-1].Merit})
	}
	return list
}

// rankPasses returns every pass from thirteen cards, the policy's likeliest first.
func (m *Model) rankPasses(rules engine.Rules, d engine.Direction, dealt engine.Cards) []Move {
	var room Options
	chances := map[engine.Cards]float64{0: 1}
	for range 3 {
		next := map[engine.Cards]float64{}
		for passed, chance := range chances {
			options := PassOptions(&room, rules, d, dealt, passed)
			shares := m.Pass.Chances(options)
			for i, o := range options {
				// The likeliest order counts: unlike a sum, it does not depend on the map's order.
				next[passed|1<<o.Card] = max(next[passed|1<<o.Card], chance*shares[i])
			}
		}
		chances = next
	}
	moves := make([]Move, 0, len(chances))
	for cards, chance := range chances {
		moves = append(moves, Move{Cards: cards, Merit: int64(Unit * math.Log(chance))})
	}
	slices.SortFunc(moves, func(a, b Move) int { return cmp.Or(cmp.Compare(b.Merit, a.Merit), cmp.Compare(a.Cards, b.Cards)) })
	return moves
}
