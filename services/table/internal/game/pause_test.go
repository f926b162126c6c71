package game

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
)

func TestAPauseStopsTheClockAndTheBotsUntilAnybodyResumes(t *testing.T) {
	s := newStory(t, 2)
	start := s.now
	s.playToHand(1)
	open := s.Prompt(north)
	s.now = s.now.Add(12 * time.Second)
	paused := s.do(s.Pause(east)).Update(Spectator).GetUpdate()
	require.Equal(t, gamev1.Seat_SEAT_EAST, paused.GetEvents()[0].GetGamePaused().GetSeat())
	require.Equal(t, gamev1.Seat_SEAT_EAST, paused.GetClock().GetPause().GetSeat())
	require.True(t, s.Snapshot(Spectator, s.now).GetPaused())
	require.Nil(t, s.BotMove())
	require.Zero(t, s.Prompt(north))
	_, err := s.Next(Entry{LogEntry: s.withCards(s.moveEntry(north, byPerson), nil)})
	require.ErrorIs(t, err, errPaused)
	again, err := s.Pause(north)
	require.NoError(t, err)
	require.Nil(t, again)

	require.Equal(t, nothing, s.wait(time.Minute, start))
	require.Equal(t, nothing, s.wait(11*time.Minute, nobody), "a paused game is not abandoned")
	resumed := s.do(s.Resume(north)).Update(Spectator).GetUpdate().GetEvents()[0].GetGameResumed()
	require.Equal(t, gamev1.Seat_SEAT_NORTH, resumed.GetSeat())
	require.Equal(t, 3*time.Minute, resumed.GetPauseLeft().AsDuration())
	require.Equal(t, open.turn, s.Prompt(north).turn)
	require.Equal(t, s.now.Add(turn-12*time.Second), s.Prompt(north).deadline)
	require.NotNil(t, s.BotMove())
}

func TestEachPlayerHasFifteenMinutesInAll(t *testing.T) {
	s, _ := dealtStory(t, 4, private)
	s.do(s.Pause(north))
	s.now = s.now.Add(10 * time.Minute)
	s.do(s.Resume(north))
	s.do(s.Pause(north))
	require.Equal(t, s.now.Add(5*time.Minute), s.FallbackTime(s.now))
	require.Equal(t, storedv1.Act_ACT_UNPAUSE, s.wait(5*time.Minute, nobody))
	_, err := s.Pause(north)
	require.True(t, refusal.CannotPause.Matches(err))
	s.do(s.Pause(east))
}

func TestPausingAgainAndAgainCannotStallAGame(t *testing.T) {
	s, start := dealtStory(t, 4, private)
	for e, err := s.Pause(north); err == nil; e, err = s.Pause(north) {
		s.add(e)
		s.do(s.Resume(east))
		s.now = s.deadline.Add(-instant)
	}
	require.Less(t, s.now.Sub(start), 6*time.Minute)
}

func TestAGameThatWaitsForItsPlayerCanBePaused(t *testing.T) {
	s, _ := dealtStory(t, 1)
	s.goAway(north)
	s.do(s.Pause(north))
	require.Nil(t, s.clock().GetAbandonTime())
	require.Equal(t, storedv1.Act_ACT_UNPAUSE, s.wait(pauseAllowance, nobody))
	require.Equal(t, s.now.Add(abandonAfter), s.FallbackTime(s.now))
}

func TestWhichGamesCanBePaused(t *testing.T) {
	public, _ := dealtStory(t, 4)
	withoutClock, _ := dealtStory(t, 1, untimed)
	for name, s := range map[string]*story{"public and rated": public, "untimed": withoutClock, "not dealt": newStory(t, 4, private)} {
		_, err := s.Pause(north)
		require.True(t, refusal.CannotPause.Matches(err), name)
	}
	require.False(t, public.Snapshot(north, public.now).GetPausable())
	s, _ := dealtStory(t, 4, unrated)
	require.True(t, s.Snapshot(north, s.now).GetPausable())
	s.do(s.Pause(north))
	s.add(s.Cancel())
	require.False(t, s.Snapshot(north, s.now).GetPaused())
}
