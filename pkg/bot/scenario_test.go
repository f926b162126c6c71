package bot_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/pkg/bot"
	"github.com/corazones-online/corazones/pkg/engine"
)

// scenario is a file of testdata: a position whose right move is plain. The bot
// sits south, and each line is a word and its arguments:
//
//	levels LEVELS       who must get it right
//	rule NAME           a house rule
//	hands COUNT         the game is so many hands; with tricks, this is the fourth
//	before TOTALS       the scores so far, north first
//	trick SEAT CARDS    a trick and who led it; with no tricks, south is to pass
//	holds CARDS         south's cards now
//	plays CARDS         the card to play must be one of these
//	passes CARDS        the pass must include these
//	keeps CARDS         the move must include none of these
type scenario struct {
	levels               []bot.Level
	rules                engine.Rules
	start                engine.Position
	history              []engine.Play
	plays, passes, keeps engine.Cards
}

func TestScenarios(t *testing.T) {
	t.Parallel()
	files, err := filepath.Glob("testdata/*.txt")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			s := readScenario(t, file)
			require.NotEmpty(t, s.levels)
			require.NotZero(t, s.plays|s.passes|s.keeps)
			for seed := range uint64(2) {
				view := s.view(t, seeded(seed))
				for _, level := range s.levels {
					got := move(bot.Bot{Level: level, Seed: seed}, view)
					assert.True(t, (s.plays == 0 || got&s.plays != 0) && got&s.passes == s.passes && got&s.keeps == 0,
						"%v with seed %d chose %v", level, seed, got)
				}
			}
		})
	}
}

func readScenario(t *testing.T, file string) (s scenario) {
	t.Helper()
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	s.start.HandNumber = 1
	sets := map[string]*engine.Cards{"holds": &s.start.Deal[engine.South], "plays": &s.plays, "passes": &s.passes, "keeps": &s.keeps}
	for line := range strings.Lines(string(text)) {
		line, _, _ = strings.Cut(line, "#")
		word, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch args := strings.Fields(rest); word {
		case "":
		case "levels":
			for _, name := range args {
				level, err := bot.ParseLevel(name)
				require.NoError(t, err)
				s.levels = append(s.levels, level)
			}
		case "rule":
			*map[string]*bool{"jack-of-diamonds": &s.rules.JackOfDiamonds, "moon-subtracts": &s.rules.MoonSubtracts}[args[0]] = true
		case "hands":
			_, err := fmt.Sscan(rest, &s.rules.HandCount)
			require.NoError(t, err)
		case "before":
			_, err := fmt.Sscan(rest, &s.start.Totals[0], &s.start.Totals[1], &s.start.Totals[2], &s.start.Totals[3])
			require.NoError(t, err)
		case "trick":
			s.start.HandNumber = 4 // a hold hand
			seat := map[string]engine.Seat{"north": engine.North, "east": engine.East, "south": engine.South, "west": engine.West}[args[0]]
			for _, name := range args[1:] {
				card, err := engine.ParseCard(name)
				require.NoError(t, err)
				s.history, seat = append(s.history, engine.Play{Seat: seat, Card: card}), (seat+1)%4
			}
		default:
			require.Contains(t, sets, word)
			*sets[word], err = engine.ParseCards(rest)
			require.NoError(t, err)
		}
	}
	for _, p := range s.history {
		s.start.Deal[p.Seat] |= engine.CardsOf(p.Card)
	}
	return s
}

// view deals the unnamed cards at random until the history is a legal one.
func (s *scenario) view(t *testing.T, rng *rand.Rand) engine.View {
	t.Helper()
	var err error
	for range 100_000 {
		var game engine.Game
		start := s.start
		start.Deal = fill(rng, start.Deal)
		game, err = engine.NewGameAt(s.rules, engine.Shuffle{}, start)
		require.NoError(t, err)
		if err = replay(&game, s.history); err == nil {
			require.Greater(t, game.Choices(engine.South).Len(), 1, "south must have a choice to make")
			return game.View(engine.South)
		}
	}
	require.FailNow(t, "no deal fits the scenario", "%v", err)
	return engine.View{}
}
