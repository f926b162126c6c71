package arena

import (
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/pkg/engine"
)

// FuzzParseAnswer holds that any line is either a move that the engine accepts, or a short, printable error.
func FuzzParseAnswer(f *testing.F) {
	passing := engine.NewGame(engine.Rules{}, engine.Shuffle{})
	playing := engine.NewGame(engine.Rules{NoPassing: true}, engine.Shuffle{})
	leader := playing.SpectatorView().Turn
	for _, line := range []string{
		"", "2C", "\uFEFF2c\r", "2C 2C 2C", "10h,Q♠", "\x1b[2J\xff", strings.Repeat("QS", 400),
		passing.Choices(leader).String()[:8], passing.Choices((leader + 1) % 4).String()[:8],
	} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		for _, game := range []engine.Game{passing, playing} {
			view := game.View(leader)
			cards, err := parseAnswer(line, &view)
			switch {
			case err != nil:
				require.Less(t, len(err.Error()), 1000)
				require.False(t, strings.ContainsFunc(err.Error(), unicode.IsControl), "%q", err)
			case view.Phase == engine.Passing:
				require.NoError(t, game.Pass(leader, cards))
			default:
				require.Equal(t, engine.CardsOf(engine.TwoOfClubs), cards)
			}
		}
	})
}
