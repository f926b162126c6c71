package engine_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/corazones-online/corazones/pkg/engine"
)

func seeded(seed uint64) *rand.Rand {
	return rand.New(rand.NewPCG(seed, 0))
}

func pick(rng *rand.Rand, from engine.Cards, n int) (picked engine.Cards) {
	for range n {
		rest := from &^ picked
		picked |= 1 << rest.Nth(rng.IntN(rest.Len()))
	}
	return picked
}

// TestWholeGames plays random games under every mix of house rules, and checks every step.
func TestWholeGames(t *testing.T) {
	t.Parallel()
	for mix := range byte(96) {
		rules := engine.Rules{
			QueenBreaksHearts: mix&1 != 0, PointsOnFirstTrick: mix&2 != 0, JackOfDiamonds: mix&4 != 0,
			MoonSubtracts: mix&8 != 0, NoPassing: mix&16 != 0, TargetScore: []int{0, 25, 200}[mix/32],
		}
		shuffle, err := engine.NewShuffle(engine.Seed{mix}, [4][]byte{})
		must(t, err)
		rng, g := seeded(uint64(mix)), engine.NewGame(rules, shuffle)
		for number := 1; ; number++ {
			before := g.Totals()
			checkPass(t, rng, &g, number, shuffle.Deal(number))
			checkScore(t, &g, before, checkPlay(t, rng, &g))

			totals := g.Totals()
			over := slices.Max(totals[:]) >= rules.Target() || number == 40
			if err := g.NextHand(); over != errors.Is(err, engine.ErrGameOver) || over != (g.Phase() == engine.Over) {
				t.Fatalf("%+v, hand %d, totals %v: NextHand = %v in phase %v", rules, number, totals, err, g.Phase())
			}
			if over {
				break
			}
		}
	}
}

func checkPass(t *testing.T, rng *rand.Rand, g *engine.Game, number int, deal [4]engine.Cards) {
	t.Helper()
	step := []int{0, 1, 3, 2}[number%4]
	if g.Rules().NoPassing {
		step = 0
	}
	var passes [4]engine.Cards
	for _, i := range rng.Perm(4) {
		if s := engine.Seat(i); step != 0 {
			passes[s] = pick(rng, g.Choices(s), 3)
			must(t, g.Pass(s, passes[s]))
		}
	}
	for s := range engine.Seat(4) {
		v, received := g.View(s), passes[(int(s)+4-step)%4]
		if v.HandNumber != number || v.Passed != passes[s] || v.Received != received || v.Held != deal[s]&^passes[s]|received {
			t.Fatalf("hand %d: dealt %v with passes %v, %v sees %+v", number, deal, passes, s, v)
		}
	}
}

// checkPlay plays a hand out, and returns the points that its tricks were said to hold.
func checkPlay(t *testing.T, rng *rand.Rand, g *engine.Game) (points [4]int) {
	t.Helper()
	for played := range 52 {
		v := g.View(g.SpectatorView().Turn)
		if h := v.Hand(); h.Legal() != v.Choices || h.Turn() != v.Turn || len(v.Trick()) != played%4 || len(v.Plays()) != played {
			t.Fatalf("after %d plays the view disagrees with itself: %+v", played, v)
		}
		trial, seat, card := *g, engine.Seat(rng.IntN(5)), engine.Card(rng.IntN(70))
		if err := trial.Play(seat, card); (err == nil) != g.Choices(seat).Has(card) || (err == nil) == (trial == *g) {
			t.Fatalf("%v playing %v from %v: %v, and game changed = %v", seat, card, g.Choices(seat), err, trial != *g)
		}
		must(t, g.Play(v.Turn, pick(rng, v.Choices, 1).Lowest()))

		if v = g.SpectatorView(); played%4 == 3 {
			trick, taker, worth := v.LastTrick()
			points[taker] += worth
			if !slices.Equal(trick, v.Plays()[played-3:]) || v.Points != points || played < 51 && v.Turn != taker {
				t.Fatalf("trick %v to %v for %d does not fit %+v", trick, taker, worth, v)
			}
		}
	}
	return points
}

func checkScore(t *testing.T, g *engine.Game, before, taken [4]int) {
	t.Helper()
	points, _, moon := g.Score()
	sum, want := 0, 26
	for s, p := range points {
		sum += p
		before[s] += p
	}
	if moon {
		want = map[bool]int{false: 78, true: -26}[g.Rules().MoonSubtracts]
	}
	if g.Rules().JackOfDiamonds {
		want -= 10
	}
	if sum != want || before != g.Totals() || !moon && points != taken {
		t.Fatalf("%+v: took %v, scored %v (moon %v), totals %v", g.Rules(), taken, points, moon, g.Totals())
	}
}

func TestRefusedPassChangesNothing(t *testing.T) {
	t.Parallel()
	g := engine.NewGame(engine.Rules{}, engine.Shuffle{})
	rng, north, east := seeded(1), g.Choices(engine.North), g.Choices(engine.East)
	must(t, g.Pass(engine.East, pick(rng, east, 3)))
	for _, c := range []struct {
		seat  engine.Seat
		cards engine.Cards
		want  error
	}{
		{engine.North, 0, engine.ErrMustPassThree},
		{engine.North, pick(rng, north, 2), engine.ErrMustPassThree},
		{engine.North, pick(rng, north, 4), engine.ErrMustPassThree},
		{engine.North, pick(rng, north, 2) | pick(rng, east, 1), engine.ErrCardNotHeld},
		{engine.North, pick(rng, north, 2) | 1<<60, engine.ErrCardNotHeld},
		{engine.East, pick(rng, east, 3), engine.ErrNotYourTurn},
		{4, pick(rng, north, 3), engine.ErrNotYourTurn},
	} {
		trial := g
		if err := trial.Pass(c.seat, c.cards); !errors.Is(err, c.want) || trial != g {
			t.Errorf("%v passing %v: %v, want %v and no change", c.seat, c.cards, err, c.want)
		}
	}
	if err := g.NextHand(); !errors.Is(err, engine.ErrHandNotOver) {
		t.Errorf("NextHand during the pass: %v", err)
	}
}

func TestImpossiblePositionsAreRefused(t *testing.T) {
	t.Parallel()
	deal := engine.Shuffle{}.Deal(1)
	for name, p := range map[string]engine.Position{
		"hand 0":       {Deal: deal},
		"hand 41":      {HandNumber: 41, Deal: deal},
		"already over": {HandNumber: 5, Totals: [4]int{engine.South: 50}, Deal: deal},
		"no cards":     {HandNumber: 1},
		"shared cards": {HandNumber: 1, Deal: [4]engine.Cards{deal[0], deal[0], deal[2], deal[3]}},
		"uneven":       {HandNumber: 1, Deal: [4]engine.Cards{deal[0] | deal[1], 0, deal[2], deal[3]}},
	} {
		if _, err := engine.NewGameAt(engine.Rules{}, engine.Shuffle{}, p); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}
