package bot_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/pkg/bot"
	"github.com/corazones-online/corazones/pkg/engine"
)

var levels = []bot.Level{bot.Easy, bot.Medium, bot.Expert}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func move(b bot.Bot, v engine.View) engine.Cards {
	if v.Phase == engine.Passing {
		return b.Pass(v)
	}
	return engine.CardsOf(b.Play(v))
}

// fill completes a deal at random.
func fill(rng *rand.Rand, deal [4]engine.Cards) [4]engine.Cards {
	rest := engine.Deck &^ (deal[0] | deal[1] | deal[2] | deal[3])
	for s := range deal {
		for deal[s].Len() < 13 && rest != 0 {
			deal[s] |= engine.CardsOf(rest.Nth(rng.IntN(rest.Len())))
			rest &^= deal[s]
		}
	}
	return deal
}

func replay(game *engine.Game, plays []engine.Play) error {
	for _, p := range plays {
		if err := game.Play(p.Seat, p.Card); err != nil {
			return fmt.Errorf("%v playing %v: %w", p.Seat, p.Card, err)
		}
	}
	return nil
}

// playHand plays the game's current hand with the moves that choose gives.
func playHand(tb testing.TB, game *engine.Game, choose func(engine.View) engine.Cards) {
	tb.Helper()
	for s := engine.North; game.Phase() < engine.Scored; s = (s + 1) % 4 {
		switch v := game.View(s); {
		case v.Choices == 0:
		case v.Phase == engine.Passing:
			require.NoError(tb, game.Pass(s, choose(v)))
		default:
			require.NoError(tb, game.Play(s, choose(v).Lowest()))
		}
	}
}

func TestEveryMoveIsLegalUnderEveryHouseRule(t *testing.T) {
	t.Parallel()
	for mix := range uint64(64) {
		rules := engine.Rules{
			QueenBreaksHearts: mix&1 != 0, PointsOnFirstTrick: mix&2 != 0, JackOfDiamonds: mix&4 != 0,
			MoonSubtracts: mix&8 != 0, NoPassing: mix&16 != 0, TargetScore: 25,
		}
		// Half of the games open with a freak deal, which forces hearts on the first trick or lead.
		var deal [4]engine.Cards
		if mix >= 32 {
			deal[mix%4] = engine.PenaltyCards &^ engine.CardsOf(engine.PenaltyCards.Nth(int(mix%14)))
		}
		game, err := engine.NewGameAt(rules, engine.Shuffle{}, engine.Position{HandNumber: 4, Deal: fill(seeded(mix), deal)})
		require.NoError(t, err)
		table := [4]bot.Bot{{Level: bot.Easy}, {Level: bot.Medium}, {Level: bot.Expert, Playouts: 1}, {Level: bot.Expert, Playouts: 8}}
		for err == nil {
			playHand(t, &game, func(v engine.View) engine.Cards { return move(table[(uint64(v.Seat)+mix/4)%4], v) })
			err = game.NextHand()
		}
		require.ErrorIs(t, err, engine.ErrGameOver)
	}
}

func TestHiddenCardsDoNotChangeTheMove(t *testing.T) {
	t.Parallel()
	rng, compared := seeded(1), 0
	for number := range 8 {
		start := engine.Position{HandNumber: 1 + 3*(number%2), Deal: fill(rng, [4]engine.Cards{})}
		game, err := engine.NewGameAt(engine.Rules{}, engine.Shuffle{}, start)
		require.NoError(t, err)
		playHand(t, &game, func(v engine.View) engine.Cards {
			// Deal again all that this seat has not seen, and keep the deal if the play so far still fits.
			var known [4]engine.Cards
			known[v.Seat] = start.Deal[v.Seat]
			for _, p := range v.Plays() {
				known[p.Seat] |= engine.CardsOf(p.Card)
			}
			other, err := engine.NewGameAt(v.Rules, engine.Shuffle{}, engine.Position{HandNumber: v.HandNumber, Deal: fill(rng, known)})
			if err == nil && other.Phase() == v.Phase && replay(&other, v.Plays()) == nil && other.Choices(v.Seat) != 0 {
				compared++
				for _, level := range levels {
					b := bot.Bot{Level: level, Seed: 7, Playouts: 20}
					require.Equal(t, move(b, v), move(b, other.View(v.Seat)), "%v", level)
				}
			}
			return move(bot.Bot{Level: bot.Medium}, v)
		})
	}
	assert.Greater(t, compared, 100)
}

func TestNothingToDoGivesNoMove(t *testing.T) {
	t.Parallel()
	passing := engine.NewGame(engine.Rules{}, engine.Shuffle{})
	playing := engine.NewGame(engine.Rules{NoPassing: true}, engine.Shuffle{})
	for _, level := range append(levels, 0, 9) {
		b := bot.Bot{Level: level, Playouts: -1}
		for _, v := range []engine.View{{}, passing.SpectatorView(), playing.View((playing.SpectatorView().Turn + 1) % 4)} {
			assert.Zero(t, b.Pass(v))
			assert.False(t, engine.Deck.Has(b.Play(v)))
		}
		assert.False(t, engine.Deck.Has(b.Play(passing.View(engine.North))))
		assert.Zero(t, b.Pass(playing.View(playing.SpectatorView().Turn)))
	}
}

func TestLevels(t *testing.T) {
	t.Parallel()
	for _, level := range levels {
		parsed, err := bot.ParseLevel(level.String())
		require.NoError(t, err)
		assert.Equal(t, level, parsed)
	}
	_, err := bot.ParseLevel("hard")
	assert.ErrorContains(t, err, "easy, medium or expert")
	assert.IsIncreasing(t, []float64{bot.Easy.Rating(), bot.Medium.Rating(), bot.Expert.Rating()})
}

func BenchmarkMove(b *testing.B) {
	var views []engine.View
	for game := engine.NewGame(engine.Rules{TargetScore: 200}, engine.Shuffle{}); game.HandNumber() <= 4; {
		playHand(b, &game, func(v engine.View) engine.Cards {
			views = append(views, v)
			return move(bot.Bot{Level: bot.Medium}, v)
		})
		require.NoError(b, game.NextHand())
	}
	for _, level := range levels {
		b.Run(level.String(), func(b *testing.B) {
			for b.Loop() {
				for _, v := range views {
					move(bot.Bot{Level: level}, v)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*len(views)), "µs/move")
		})
	}
}
