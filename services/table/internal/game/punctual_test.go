package game

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

const notWaitedFor = clusterv1.MissingPlayer_MISSING_PLAYER_IS_NOT_WAITED_FOR

// punctual makes a game of two hands that waits for nobody.
func punctual(s *clusterv1.GameSetup) {
	s.MissingPlayer, s.Stakes, s.ToldRoles = notWaitedFor, clusterv1.Stakes_STAKES_UNRATED, []string{"club"}
	s.Rules = &gamev1.Rules{HandCount: 2}
}

// runAlone plays a game out with nobody connected, as the replicas that claim it would.
func (s *story) runAlone() {
	for !s.Ended() {
		if move := s.BotMove(); move != nil {
			s.add(s.withCards(move, nil))
		} else {
			require.NotEqual(s.t, nothing, s.wait(max(s.FallbackTime(s.now).Sub(s.now), 0), nobody))
		}
		require.Zero(s.t, s.abandonTime())
	}
}

func (s *story) requireFinished(forfeits ...bool) {
	s.t.Helper()
	require.Equal(s.t, finished, s.result().GetReason())
	require.Len(s.t, s.result().GetHands()[1].GetScores(), 4)
	for at, want := range forfeits {
		require.Equal(s.t, want, s.result().GetStandings()[at].GetForfeited(), at)
	}
}

func TestAPunctualGameDealsAfterOneTurnTime(t *testing.T) {
	for name, attended := range map[string]time.Duration{"nobody is connected": -1, "somebody connects late": turn - time.Second} {
		t.Run(name, func(t *testing.T) {
			s := newStory(t, 2, punctual)
			since := s.now.Add(attended)
			if attended < 0 {
				since = nobody
			}
			s.move(north, nil)
			require.Equal(t, s.now.Add(turn), s.FallbackTime(s.now))
			require.Equal(t, nothing, s.wait(turn-instant, since))
			require.Equal(t, storedv1.Act_ACT_READY, s.wait(instant, since))
			require.Equal(t, tablev1.Action_ACTION_PASS, s.Prompt(north).action)
			require.Equal(t, away, s.seats[east].status)
			require.EqualValues(t, east, s.BotMove().GetSeat())

			s.playUntil(north)
			s.add(s.Ready(east, nil))
			s.playUntil(Spectator)
			s.requireFinished(false, false)
		})
	}
}

func TestAPunctualGameIsFinishedWithoutItsPlayers(t *testing.T) {
	t.Run("nobody comes", func(t *testing.T) {
		s := newStory(t, 3, punctual)
		start := s.now
		s.runAlone()
		s.requireFinished(true, true, true, false)
		require.Equal(t, turn, s.now.Sub(start))
	})
	t.Run("they are cut off", func(t *testing.T) {
		s, _ := dealtStory(t, 4, punctual)
		s.runAlone()
		s.requireFinished(true, true, true, true)
	})
	for name, hand := range map[string]int{"they leave before the deal": 0, "they leave in the last hand": 2} {
		t.Run(name, func(t *testing.T) {
			s := newStory(t, 2, punctual)
			if hand > 0 {
				s.playToHand(hand)
			}
			start := s.now
			s.leave(north, east)
			require.Empty(t, s.Status().GetLeftLastIds())
			s.runAlone()
			s.requireFinished(true, true, false, false)
			require.Equal(t, start, s.now)
		})
	}
}

func TestAnOutageCostsNobodyATurnInAPunctualGame(t *testing.T) {
	for name, begin := range map[string]func() *story{
		"before the deal": func() *story { return newStory(t, 4, punctual) },
		"after it":        func() *story { s, _ := dealtStory(t, 4, punctual); return s },
	} {
		t.Run(name, func(t *testing.T) {
			s := begin()
			require.Equal(t, storedv1.Act_ACT_RESUME, s.wait(time.Hour, nobody), "no replica was running")
			require.WithinDuration(t, s.now.Add(turn), s.deadline, instant)

			s.outage = s.now.Add(turn / 2)
			require.Equal(t, storedv1.Act_ACT_RESUME, s.wait(s.FallbackTime(s.now).Sub(s.now), nobody), "Redis was down")
			require.WithinDuration(t, s.outage.Add(turn), s.deadline, instant)

			s.wait(s.FallbackTime(s.now).Sub(s.now), nobody)
			require.Equal(t, 1, s.seats[north].misses)
		})
	}
}

func TestComingAndGoingHoldsAPunctualGameUpOnceATurn(t *testing.T) {
	s, _ := dealtStory(t, 1, punctual)
	reconnect := func() storedv1.Act {
		back := s.deadline.Add(-time.Second)
		require.False(t, s.Alarm(back).After(s.FallbackTime(s.now)), "the player's replica goes first")
		return s.wait(s.Alarm(back).Sub(s.now), back)
	}
	require.Equal(t, storedv1.Act_ACT_RESUME, reconnect())
	require.Equal(t, storedv1.Act_ACT_PASS, reconnect())
	s.playUntil(engine.North)
	require.Equal(t, storedv1.Act_ACT_RESUME, reconnect())
	require.Equal(t, storedv1.Act_ACT_PLAY, reconnect())
}
