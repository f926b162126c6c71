package engine_test

import (
	"testing"

	"github.com/corazones-online/corazones/pkg/engine"
)

// Two games that differ only in what north cannot see must look the same to north.
func TestViewShowsNoHiddenCard(t *testing.T) {
	t.Parallel()
	start := func(east, south, west string) engine.Game {
		g, err := engine.NewGameAt(engine.Rules{}, engine.Shuffle{}, engine.Position{HandNumber: 1, Deal: [4]engine.Cards{
			cards(t, "2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH AH"), cards(t, east), cards(t, south), cards(t, west),
		}})
		must(t, err)
		return g
	}
	const (
		clubs    = "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC"
		diamonds = "2D 3D 4D 5D 6D 7D 8D 9D TD JD QD KD AD"
		spades   = "2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS AS"
	)
	a, b := start(clubs, diamonds, spades), start(spades, clubs, diamonds)
	for _, s := range []engine.Seat{engine.West, engine.North, engine.East} {
		must(t, a.Pass(s, pick(seeded(1), a.Choices(s), 3)))
		must(t, b.Pass(s, pick(seeded(1), b.Choices(s), 3)))
		if a.View(engine.North) != b.View(engine.North) || a.SpectatorView() != b.SpectatorView() {
			t.Fatalf("after %v's pass the games look different:\n%+v\n%+v", s, a.View(engine.North), b.View(engine.North))
		}
	}
	if v := a.View(engine.North); v.Held.Len() != 10 || v.Choices != 0 || v.HasPassed != [4]bool{true, true, false, true} {
		t.Errorf("waiting for south, north sees %+v", v)
	}

	must(t, a.Pass(engine.South, pick(seeded(1), a.Choices(engine.South), 3)))
	for _, v := range []engine.View{a.SpectatorView(), a.View(9)} {
		if trick, _, _ := v.LastTrick(); v.Held|v.Passed|v.Received|v.Choices != 0 || trick != nil {
			t.Errorf("a spectator sees %+v", v)
		}
	}
}

func TestAViewCanBeBuiltFromItsPlays(t *testing.T) {
	t.Parallel()
	random := seeded(1)
	g := engine.NewGame(engine.Rules{NoPassing: true, JackOfDiamonds: true, QueenBreaksHearts: true}, engine.Shuffle{})
	for g.Phase() == engine.Playing {
		want := g.View(g.SpectatorView().Turn)
		built := engine.View{
			Seat: want.Seat, Rules: want.Rules, HandNumber: 1, Direction: engine.Hold, Phase: engine.Playing,
			Held: want.Held, Choices: want.Choices, Turn: want.Seat,
		}.WithPlays(want.Plays())
		if built != want {
			t.Fatalf("built\n%+v\nbut the game shows\n%+v", built, want)
		}
		must(t, g.Play(want.Seat, pick(random, want.Choices, 1).Lowest()))
	}
}
