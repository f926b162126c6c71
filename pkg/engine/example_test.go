package engine_test

import (
	"fmt"
	"log"

	"github.com/corazones-online/corazones/pkg/engine"
)

// Four players who always choose their lowest cards play a whole game.
func Example() {
	shuffle, err := engine.NewShuffle(engine.Seed{1}, [4][]byte{}) // A real seed comes from crypto/rand.
	game := engine.NewGame(engine.Rules{}, shuffle)
	for seat := engine.North; err == nil && game.Phase() != engine.Over; seat = (seat + 1) % 4 {
		switch choices := game.Choices(seat); {
		case game.Phase() == engine.Scored:
			err = game.NextHand()
		case choices == 0:
		case game.Phase() == engine.Passing:
			err = game.Pass(seat, engine.CardsOf(choices.Nth(0), choices.Nth(1), choices.Nth(2)))
		default:
			err = game.Play(seat, choices.Lowest())
		}
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.HandNumber(), game.Totals(), engine.Places(game.Totals(), [4]bool{}))
	// Output: 5 [22 29 14 65] [2 3 1 4]
}
