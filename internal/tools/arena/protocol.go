package arena

import (
	"fmt"
	"strings"

	"github.com/corazones-online/corazones/pkg/engine"
)

// protocolVersion changes only if a field changes its meaning. Fields may be added at any time.
const protocolVersion = 1

// question is the line of JSON that asks a program for a move. It holds the whole
// view, so a program needs no memory.
type question struct {
	Protocol   int      `json:"protocol"`
	Action     string   `json:"action"`
	Choices    []string `json:"choices"`
	Seat       int      `json:"seat"`
	Held       []string `json:"held"`
	Passed     []string `json:"passed"`
	Received   []string `json:"received"`
	Plays      []play   `json:"plays"`
	Direction  string   `json:"direction"`
	HandNumber int      `json:"hand_number"`
	Totals     [4]int   `json:"totals"`
	Rules      rules    `json:"rules"`
}

type play struct {
	Seat int    `json:"seat"`
	Card string `json:"card"`
}

type rules struct {
	TargetScore        int  `json:"target_score"`
	QueenBreaksHearts  bool `json:"queen_breaks_hearts"`
	PointsOnFirstTrick bool `json:"points_on_first_trick"`
	JackOfDiamonds     bool `json:"jack_of_diamonds"`
	MoonSubtracts      bool `json:"moon_subtracts"`
	NoPassing          bool `json:"no_passing"`
	HandCount          int  `json:"hand_count,omitempty"`
}

func newQuestion(v *engine.View) question {
	names := func(cards engine.Cards) []string { return strings.Fields(cards.String()) }
	q := question{
		Protocol: protocolVersion, Action: "play", Choices: names(v.Choices), Seat: int(v.Seat),
		Held: names(v.Held), Passed: names(v.Passed), Received: names(v.Received), Plays: []play{},
		Direction: v.Direction.String(), HandNumber: v.HandNumber, Totals: v.Totals, Rules: rules(v.Rules),
	}
	q.Rules.TargetScore = v.Rules.Target()
	if v.Phase == engine.Passing {
		q.Action = "pass"
	}
	for _, p := range v.Plays() {
		q.Plays = append(q.Plays, play{Seat: int(p.Seat), Card: p.Card.String()})
	}
	return q
}

// parseAnswer reads a program's line, and returns only a legal move.
func parseAnswer(line string, v *engine.View) (engine.Cards, error) {
	count, wanted := 1, "one"
	if v.Phase == engine.Passing {
		count, wanted = 3, "three"
	}
	cards, err := engine.ParseCards(strings.TrimPrefix(line, "\uFEFF"))
	if err != nil {
		return 0, fmt.Errorf("it answered %.60q: %w; send anything else to standard error", line, err)
	}
	if cards.Len() != count || cards&^v.Choices != 0 {
		return 0, fmt.Errorf("it answered %.60q, but must name %s of %v", line, wanted, v.Choices)
	}
	return cards, nil
}
