package engine_test

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/corazones-online/corazones/pkg/engine"
)

// referenceHand is one hand as an independent implementation played it.
type referenceHand struct {
	Rules struct {
		QueenBreaksHearts  bool `json:"queen_breaks_hearts"`
		PointsOnFirstTrick bool `json:"points_on_first_trick"`
		JackOfDiamonds     bool `json:"jack_of_diamonds"`
	} `json:"rules"`
	Pass   string    `json:"pass"`
	Deal   [4]string `json:"deal"`
	Passed [4]string `json:"passed"`
	Plays  [][3]any  `json:"plays"` // seat, card, legal cards
	Points [4]int    `json:"points"`
}

func TestReferenceHands(t *testing.T) {
	t.Parallel()
	path := os.Getenv("HEARTS_REFERENCE_HANDS")
	if path == "" {
		t.Skip("set HEARTS_REFERENCE_HANDS to a file of reference hands")
	}
	file, err := os.Open(path)
	must(t, err)
	t.Cleanup(func() { must(t, file.Close()) })

	hands := 0
	for decoder := json.NewDecoder(file); decoder.More(); {
		var hand referenceHand
		must(t, decoder.Decode(&hand))
		hands++
		replayReference(t, hands, hand)
	}
	if hands == 0 {
		t.Fatalf("%s holds no hands", path)
	}
	t.Logf("%d hands agree", hands)
}

func replayReference(t *testing.T, line int, hand referenceHand) {
	t.Helper()
	position := engine.Position{HandNumber: map[string]int{"left": 1, "right": 2, "across": 3, "hold": 4}[hand.Pass]}
	for s, held := range hand.Deal {
		position.Deal[s] = cards(t, held)
	}
	g, err := engine.NewGameAt(engine.Rules{
		QueenBreaksHearts:  hand.Rules.QueenBreaksHearts,
		PointsOnFirstTrick: hand.Rules.PointsOnFirstTrick,
		JackOfDiamonds:     hand.Rules.JackOfDiamonds,
	}, engine.Shuffle{}, position)
	must(t, err)
	for s := engine.North; g.Phase() == engine.Passing; s++ {
		must(t, g.Pass(s, cards(t, hand.Passed[s])))
	}
	for i, play := range hand.Plays {
		number, _ := play[0].(float64)
		card, _ := play[1].(string)
		legal, _ := play[2].(string)
		seat := engine.Seat(number)
		if v := g.View(seat); v.Turn != seat || v.Choices != cards(t, legal) {
			t.Fatalf("line %d, play %d: %v to play from %v, want %v from %s", line, i+1, v.Turn, g.Choices(v.Turn), seat, legal)
		}
		must(t, g.Play(seat, cards(t, card).Lowest()))
	}
	if points, _, _ := g.Score(); points != hand.Points {
		t.Fatalf("line %d: points = %v, want %v", line, points, hand.Points)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func cards(t *testing.T, text string) engine.Cards {
	t.Helper()
	set, err := engine.ParseCards(text)
	must(t, err)
	return set
}
