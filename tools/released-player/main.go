// Released-player answers the arena's questions with pkg/bot. make bin/released-player
// builds it on the last release's pkg/bot, so that today's bots can be measured against those:
//
//	corazones arena expert "exec:bin/released-player expert"
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/corazones-online/corazones/pkg/bot"
	"github.com/corazones-online/corazones/pkg/engine"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "released-player:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	player, err := parseBot(args)
	if err != nil {
		return err
	}
	for questions := json.NewDecoder(os.Stdin); ; {
		var q question
		if err := questions.Decode(&q); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("read a question: %w", err)
		}
		if v := q.view(); v.Phase == engine.Passing {
			fmt.Println(player.Pass(v))
		} else {
			fmt.Println(player.Play(v))
		}
	}
}

// parseBot leaves the seed at zero. A bot mixes its cards into that, so a move follows from the question alone.
func parseBot(args []string) (b bot.Bot, err error) {
	name, playouts, limited := strings.Cut(strings.Join(args, " "), ":")
	if b.Level, err = bot.ParseLevel(name); err != nil || !limited {
		return b, err
	}
	if b.Playouts, err = strconv.Atoi(playouts); err != nil || b.Playouts < 1 || b.Level != bot.Expert {
		return b, errors.New("give a level, or expert:PLAYOUTS with a number from 1")
	}
	return b, nil
}

// question is a line of the protocol in docs/bots.md.
type question struct {
	Action, Direction               string
	Seat                            engine.Seat
	Choices, Held, Passed, Received []card
	Plays                           []struct {
		Seat engine.Seat
		Card card
	}
	HandNumber int `json:"hand_number"`
	Totals     [4]int
	Rules      struct {
		TargetScore        int  `json:"target_score"`
		QueenBreaksHearts  bool `json:"queen_breaks_hearts"`
		PointsOnFirstTrick bool `json:"points_on_first_trick"`
		JackOfDiamonds     bool `json:"jack_of_diamonds"`
		MoonSubtracts      bool `json:"moon_subtracts"`
		NoPassing          bool `json:"no_passing"`
		HandCount          int  `json:"hand_count"`
	}
}

func (q *question) view() engine.View {
	v := engine.View{
		Seat: q.Seat, Turn: q.Seat, Rules: engine.Rules(q.Rules), HandNumber: q.HandNumber, Phase: engine.Playing, Totals: q.Totals,
		Held: setOf(q.Held), Passed: setOf(q.Passed), Received: setOf(q.Received), Choices: setOf(q.Choices),
	}
	if q.Action == "pass" {
		v.Phase = engine.Passing
	}
	for v.Direction < engine.Hold && v.Direction.String() != q.Direction {
		v.Direction++
	}
	var plays []engine.Play
	for _, p := range q.Plays {
		plays = append(plays, engine.Play{Seat: p.Seat, Card: p.Card.Card})
	}
	return v.WithPlays(plays)
}

type card struct{ engine.Card }

func (c *card) UnmarshalText(text []byte) (err error) {
	c.Card, err = engine.ParseCard(string(text))
	return err
}

func setOf(cards []card) (set engine.Cards) {
	for _, c := range cards {
		set |= engine.CardsOf(c.Card)
	}
	return set
}
