//go:build unix

package main

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/tools/arena"
	"github.com/corazones-online/corazones/pkg/bot"
	"github.com/corazones-online/corazones/pkg/engine"
)

// TestMain lets a test start this binary as the player.
func TestMain(m *testing.M) {
	if os.Getenv("BE_THE_PLAYER") != "" {
		main()
		return
	}
	m.Run()
}

func TestItMovesAsTheBotWouldOnTheWholeView(t *testing.T) {
	t.Parallel()
	player, err := arena.ParsePlayer("exec:BE_THE_PLAYER=1 '" + os.Args[0] + "' expert:20")
	require.NoError(t, err)
	side, err := player.Start(t.Context(), time.Minute)
	require.NoError(t, err)
	defer side.Stop()

	expert := bot.Bot{Level: bot.Expert, Playouts: 20}
	game := engine.NewGame(engine.Rules{JackOfDiamonds: true, MoonSubtracts: true, HandCount: 4}, engine.Shuffle{})
	for s := engine.North; game.Phase() != engine.Over; s = (s + 1) % 4 {
		if game.Phase() == engine.Scored {
			require.NoError(t, game.NextHand())
		}
		v := game.View(s)
		if v.Choices == 0 {
			continue
		}
		got, err := side.Choose(v, 0)
		require.NoError(t, err)
		if v.Phase == engine.Passing {
			require.Equal(t, expert.Pass(v), got)
			require.NoError(t, game.Pass(s, got))
		} else {
			require.Equal(t, expert.Play(v), got.Lowest())
			require.NoError(t, game.Play(s, got.Lowest()))
		}
	}
}

func TestBadArguments(t *testing.T) {
	t.Parallel()
	for _, args := range [][]string{nil, {"hard"}, {"easy", "easy"}, {"expert:0"}, {"expert:many"}, {"medium:5"}} {
		assert.ErrorContains(t, run(args), "level", "%q", args)
	}
}
