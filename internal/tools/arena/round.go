package arena

import (
	"context"

	"github.com/corazones-online/corazones/pkg/engine"
)

// round is one seating of one deal.
type round struct {
	game    engine.Game
	sides   [2]Side
	turned  int // 1 when the first player sits east and west
	seed    uint64
	outcome *outcome
}

func (r *round) sideOf(s engine.Seat) int { return (int(s) + r.turned) % 2 }

// play runs one hand or the whole game. An error comes with the seat that caused it.
func (r *round) play(ctx context.Context, wholeGame bool) (engine.Seat, error) {
	for {
		for s := engine.North; r.game.Phase() < engine.Scored; s = (s + 1) % 4 {
			if err := r.move(ctx, s); err != nil {
				return s, err
			}
		}
		r.countHand()
		if !wholeGame || r.game.Phase() == engine.Over {
			r.rank()
			return 0, nil
		}
		if err := r.game.NextHand(); err != nil {
			return 0, err
		}
	}
}

func (r *round) move(ctx context.Context, s engine.Seat) error {
	if err := ctx.Err(); err != nil || r.game.Choices(s) == 0 {
		return err
	}
	cards, err := r.sides[r.sideOf(s)].Choose(r.game.View(s), r.seed)
	if err != nil {
		return err
	}
	r.outcome.moves[r.sideOf(s)]++
	if r.game.Phase() == engine.Passing {
		return r.game.Pass(s, cards)
	}
	return r.game.Play(s, cards.Lowest())
}

func (r *round) countHand() {
	r.outcome.hands++
	points, shooter, moon := r.game.Score()
	if moon {
		r.outcome.moons[r.sideOf(shooter)]++
		return
	}
	for s := range engine.Seat(4) {
		r.outcome.pointsWithoutMoons[r.sideOf(s)] += points[s]
	}
}

func (r *round) rank() {
	totals := r.game.Totals()
	places := engine.Places(totals, [4]bool{})
	var winners [2]int
	for s := range engine.Seat(4) {
		r.outcome.points[r.sideOf(s)] += totals[s]
		if places[s] == 1 {
			winners[r.sideOf(s)]++
		}
		for _, neighbour := range []engine.Seat{(s + 1) % 4, (s + 3) % 4} {
			if totals[s] < totals[neighbour] {
				r.outcome.ahead[r.sideOf(s)] += 2
			} else if totals[s] == totals[neighbour] {
				r.outcome.ahead[r.sideOf(s)]++
			}
		}
	}
	for i, n := range winners {
		r.outcome.wins[i] += winShares * n / (winners[0] + winners[1])
	}
}
