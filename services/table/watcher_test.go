package table

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// watched is a table with some spectators, and after them the story's players.
func watched(s *story, spectators int) *table {
	t := &table{}
	for i := range spectators + len(allSeats) {
		w := &watcher{userID: "spectator", signal: make(chan struct{}, 1)}
		if i >= spectators {
			w.userID = s.seats[i-spectators].userID
		}
		t.watchers = append(t.watchers, w)
	}
	return t
}

func TestACrowdIsToldInTurnAndPlayersAtOnce(t *testing.T) {
	t.Parallel()
	story := longStory(t)
	for spectators, last := range map[int]time.Duration{1: 0, 101: 40 * time.Millisecond, 4996: 249750 * time.Microsecond} {
		table := watched(story, spectators)
		table.broadcast(story.steps[1])
		require.Zero(t, table.watchers[0].queue[0].hold)
		require.Equal(t, last, table.watchers[spectators-1].queue[0].hold)
		for _, player := range table.watchers[spectators:] {
			require.Zero(t, player.queue[0].hold)
		}
	}
}
