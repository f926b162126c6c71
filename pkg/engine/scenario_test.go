package engine_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/corazones-online/corazones/pkg/engine"
)

// TestScenarios runs the stories in testdata. Each line is a word and its arguments:
//
//	rule NAME, hands N                                   choose the rules
//	hand N, before TOTALS, deal SEAT CARDS               set the table; west's deal starts the game
//	pass SEAT CARDS, play CARDS, finish                  move; finish plays lowest cards to the end
//	refuse SEAT CARD RULE                                the play fails and changes nothing
//	choices SEAT CARDS, score POINTS, moon SEAT|none,
//	phase NAME, places PLACES                            check
func TestScenarios(t *testing.T) {
	t.Parallel()
	files, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(files) == 0 {
		t.Fatalf("no scenarios: %v", err)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(file)
			must(t, err)
			s := story{t: t, start: engine.Position{HandNumber: 4}}
			for i, line := range strings.Split(string(text), "\n") {
				line, _, _ = strings.Cut(line, "#")
				if words := strings.Fields(line); len(words) > 0 {
					if err := s.step(words[0], words[1:]); err != nil {
						t.Fatalf("%s:%d: %s: %v", file, i+1, line, err)
					}
				}
			}
		})
	}
}

var (
	seats    = map[string]engine.Seat{"north": engine.North, "east": engine.East, "south": engine.South, "west": engine.West}
	refusals = map[string]error{
		"turn": engine.ErrNotYourTurn, "not-held": engine.ErrCardNotHeld, "two-of-clubs": engine.ErrMustLeadTwoOfClubs,
		"follow-suit": engine.ErrMustFollowSuit, "first-trick": engine.ErrNoPointsOnFirstTrick,
		"unbroken": engine.ErrHeartsNotBroken, "game-over": engine.ErrGameOver,
	}
)

type story struct {
	t     *testing.T
	rules engine.Rules
	start engine.Position
	game  engine.Game
}

func (s *story) step(word string, args []string) (err error) {
	all := strings.Join(args, " ")
	_, afterSeat, _ := strings.Cut(all, " ")
	switch word {
	case "rule":
		*map[string]*bool{
			"queen-breaks-hearts": &s.rules.QueenBreaksHearts, "points-on-first-trick": &s.rules.PointsOnFirstTrick,
			"jack-of-diamonds": &s.rules.JackOfDiamonds, "moon-subtracts": &s.rules.MoonSubtracts, "no-passing": &s.rules.NoPassing,
		}[all] = true
	case "hands":
		s.rules.HandCount, err = strconv.Atoi(all)
	case "hand":
		s.start.HandNumber, err = strconv.Atoi(all)
	case "before":
		_, err = fmt.Sscan(all, &s.start.Totals[0], &s.start.Totals[1], &s.start.Totals[2], &s.start.Totals[3])
	case "deal":
		s.start.Deal[seats[args[0]]] = cards(s.t, afterSeat)
		if args[0] == "west" {
			s.game, err = engine.NewGameAt(s.rules, engine.Shuffle{}, s.start)
		}
	case "pass":
		err = s.game.Pass(seats[args[0]], cards(s.t, afterSeat))
	case "play":
		for _, name := range args {
			err = errors.Join(err, s.game.Play(s.game.SpectatorView().Turn, cards(s.t, name).Lowest()))
		}
	case "finish":
		for s.game.Phase() == engine.Playing && err == nil {
			turn := s.game.SpectatorView().Turn
			err = s.game.Play(turn, s.game.Choices(turn).Lowest())
		}
	case "refuse":
		before := s.game
		if got := s.game.Play(seats[args[0]], cards(s.t, args[1]).Lowest()); got == nil || !errors.Is(got, refusals[args[2]]) || s.game != before {
			err = fmt.Errorf("got %w, and game changed = %v", got, s.game != before)
		}
	case "choices":
		err = same(s.game.Choices(seats[args[0]]), cards(s.t, afterSeat).String())
	default:
		err = s.checkResult(word, all)
	}
	return err
}

func (s *story) checkResult(word, want string) error {
	points, shooter, moon := s.game.Score()
	switch {
	case word == "score":
		return same(points, "["+want+"]")
	case word == "places":
		return same(engine.Places(s.game.Totals(), [4]bool{}), "["+want+"]")
	case word == "phase":
		return same(s.game.Phase(), want)
	case word == "moon" && moon:
		return same(shooter, want)
	case word == "moon":
		return same("none", want)
	default:
		return errors.New("unknown word")
	}
}

func same(got any, want string) error {
	if fmt.Sprint(got) != want {
		return fmt.Errorf("got %v", got)
	}
	return nil
}
