package bot

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/corazones-online/corazones/pkg/bot/internal/model"
	"github.com/corazones-online/corazones/pkg/engine"
)

// halve finds the best of two or more moves by sequential halving: each round
// spends an equal share of the playouts and drops the worse half. All moves of a
// round are tried in the same guesses, so the luck of the guess cancels out.
//
// A move starts with its merit times prior, which decides when playouts are few
// and fades as they add up.
func halve(moves []model.Move, prior int64, playouts int, guess func(), try func(engine.Cards) int) engine.Cards {
	for i := range moves {
		moves[i].Merit *= prior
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
