package bot_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/pkg/bot"
	"github.com/corazones-online/corazones/pkg/engine"
)

func TestMediumIsWarnedByAPassOfLowCards(t *testing.T) {
	t.Parallel()
	// West is winning a trick with a heart in it, and south can take it with the king.
	s := readScenario(t, "testdata/duck-a-heart-from-a-low-lead.txt")
	for _, c := range []struct {
		direction      engine.Direction
		received, want string
	}{
		{engine.Right, "3C 3S 2H", "KD"},
		{engine.Right, "KD 9S 9H", "6D"},
		{engine.Left, "3C 3S 2H", "6D"}, // from east, who has lost the trick
	} {
		received, err := engine.ParseCards(c.received)
		require.NoError(t, err)
		v := s.view(t, seeded(0))
		v.Direction, v.Received = c.direction, received
		assert.Equal(t, c.want, bot.Bot{Level: bot.Medium}.Play(v).String(), "%v", c)
	}
}
