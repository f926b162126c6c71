package bot

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/corazones-online/corazones/pkg/bot/internal/model"
	"github.com/corazones-online/corazones/pkg/engine"
)

// priorWeight turns the policy's liking for a move into a head start, in the units
// of prospects. It decides when playouts are few, and fades as they add up.
const priorWeight = 600

// halve finds the best of two or more moves by sequential halving: each round
// spends an equal share of the playouts and drops the worse half. All moves of a
// round are tried in the same guesses, so the luck of the guess cancels out.
func halve(moves []model.Move, playouts int, guess func(), try func(engine.Cards) int) engine.Cards {
	for i := range moves {
		moves[i].Merit *= priorWeight
	}
	for len(moves) > 1 {
		rounds := bits.Len(uint(len(moves) - 1))
		guesses := playouts / rounds / len(moves)
		playouts -= guesses * len(moves)
		for range guesses {
			guess()
			for i := range moves {
				moves[i].Merit += int64(try(moves[i].Cards))
			}
		}
		slices.SortStableFunc(moves, func(a, b model.Move) int { return cmp.Compare(b.Merit, a.Merit) })
		moves = moves[:(len(moves)+1)/2]
	}
	return moves[0].Cards
}
