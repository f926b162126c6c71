package bot_test

import (
	"cmp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/pkg/bot"
	"github.com/corazones-online/corazones/pkg/engine"
)

// weighed returns the options of a scenario, by their cards.
func weighed(t *testing.T, name string) map[string]bot.Option {
	t.Helper()
	s := readScenario(t, "testdata/"+name+".txt")
	options := map[string]bot.Option{}
	for _, o := range (bot.Bot{Playouts: 600}).Weigh(s.view(t, seeded(0)), 0) {
		options[o.Cards.String()] = o
	}
	return options
}

func TestOptionsSayWhyAMoveIsBetter(t *testing.T) {
	t.Parallel()
	options := weighed(t, "duck-under-the-queen")
	assert.Zero(t, options["4D"].Queen)
	assert.InDelta(t, 1, options["KD"].Queen+options["KD"].Moon, 1e-9)
	assert.Greater(t, options["KD"].Cost, 8.0)

	options = weighed(t, "stop-the-moon")
	assert.Zero(t, options["KH"].OtherMoon)
	assert.Greater(t, options["7H"].OtherMoon, 0.5)

	options = weighed(t, "finish-the-moon")
	assert.Greater(t, options["QH"].Moon, options["2H"].Moon+0.5)
	assert.Negative(t, options["QH"].Points)

	options = weighed(t, "take-the-jack")
	assert.InDelta(t, 1, options["KD"].Jack, 1e-9)
	assert.Zero(t, options["2D"].Jack)
}

func TestPointsThatProtectAPlaceAreNoCost(t *testing.T) {
	t.Parallel()
	options := weighed(t, "let-a-moon-keep-the-lead")
	duck, stop := options["7H"], options["KH"]
	require.Greater(t, duck.Points, stop.Points+4)
	assert.Less(t, duck.Place, stop.Place-0.5)
	assert.Zero(t, duck.Cost)
}

func TestEveryOptionIsWeighedUnderEveryHouseRule(t *testing.T) {
	t.Parallel()
	for mix := range uint64(32) {
		rules := engine.Rules{
			QueenBreaksHearts: mix&1 != 0, PointsOnFirstTrick: mix&2 != 0, JackOfDiamonds: mix&4 != 0,
			MoonSubtracts: mix&8 != 0, NoPassing: mix&16 != 0, HandCount: int(mix % 3),
		}
		game, err := engine.NewGameAt(rules, engine.Shuffle{}, engine.Position{HandNumber: 1, Deal: fill(seeded(mix), [4]engine.Cards{})})
		require.NoError(t, err)
		expert := bot.Bot{Level: bot.Expert, Seed: mix, Playouts: 8}
		playHand(t, &game, func(v engine.View) engine.Cards {
			made := move(bot.Bot{Level: bot.Easy}, v)
			if v.Seat != engine.South {
				return made
			}
			options := expert.Weigh(v, made)
			require.Equal(t, move(expert, v), options[0].Cards)
			require.Zero(t, options[0].Cost)
			require.True(t, slices.IsSortedFunc(options, func(a, b bot.Option) int { return cmp.Compare(a.Cost, b.Cost) }))
			require.True(t, slices.ContainsFunc(options, func(o bot.Option) bool { return o.Cards == made }))
			if v.Phase == engine.Playing {
				require.Len(t, options, v.Choices.Len())
			}
			for _, o := range options {
				require.InDelta(t, o.Points, o.Hearts+13*o.Queen-10*o.Jack-13*o.Moon+13*o.OtherMoon, 1e-9, "the figures explain the points")
				require.InDelta(t, 2.5, o.Place, 1.5)
			}
			return made
		})
		assert.Empty(t, expert.Weigh(game.View(engine.South), 0))
	}
}
