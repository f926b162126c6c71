package bot

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/corazones-online/corazones/pkg/bot/internal/model"
	"github.com/corazones-online/corazones/pkg/engine"
)

// search is one decision of the expert's.
type search struct {
	moves []model.Move
	// prior is how far the policy's opinion of a move is trusted, in the units of prospects.
	// It decides when playouts are few, and fades as they add up.
	prior int64
	// guess deals the hidden cards anew, and try plays that deal out after a move.
	guess func()
	try   func(move engine.Cards) outcome
}

// rank puts the best move first, by sequential halving: each round spends an equal
// share of the playouts and drops the worse half. All moves of a round are tried
// in the same guesses, so the luck of the guess cancels out.
func (s *search) rank(playouts int) []model.Move {
	moves := s.moves
	for i := range moves {
		moves[i].Merit *= s.prior
	}
	for len(moves) > 1 {
		rounds := bits.Len(uint(len(moves) - 1))
		guesses := playouts / rounds / len(moves)
		playouts -= guesses * len(moves)
		for range guesses {
			s.guess()
			for i := range moves {
				moves[i].Merit += int64(s.try(moves[i].Cards).prospects())
			}
		}
		slices.SortStableFunc(moves, func(a, b model.Move) int { return cmp.Compare(b.Merit, a.Merit) })
		moves = moves[:(len(moves)+1)/2]
	}
	return s.moves
}
