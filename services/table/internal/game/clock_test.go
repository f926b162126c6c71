package game

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/durationpb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

const (
	nothing = storedv1.Act_ACT_UNSPECIFIED
	north   = engine.North
	east    = engine.East
	south   = engine.South
	west    = engine.West
	instant = time.Millisecond
)

// dealtStory is a game in which only north has yet to pass.
func dealtStory(t *testing.T, people int, changes ...func(*clusterv1.GameSetup)) (s *story, start time.Time) {
	s = newStory(t, people, changes...)
	s.move(north, nil)
	s.playUntil(north)
	return s, s.now
}

func TestTwoMissesInARowMakeAPlayerAway(t *testing.T) {
	s, start := dealtStory(t, 4)
	require.Equal(t, nothing, s.wait(turn-instant, start))
	require.Equal(t, storedv1.Act_ACT_PASS, s.wait(instant, start))
	s.playUntil(north)
	s.move(north, nil)
	s.playUntil(north)
	require.Equal(t, storedv1.Act_ACT_PLAY, s.wait(turn, start))
	require.Equal(t, present, s.seats[north].status, "a move of their own came between")

	s.playUntil(north)
	require.Equal(t, storedv1.Act_ACT_PLAY, s.wait(turn, start))
	require.Equal(t, away, s.seats[north].status)
	require.Equal(t, tablev1.Action_ACTION_READY, s.Prompt(north).action)
	require.Zero(t, s.Prompt(north).deadline)

	s.add(&storedv1.LogEntry{Act: storedv1.Act_ACT_READY})
	s.playUntil(north)
	require.Equal(t, tablev1.Action_ACTION_PLAY, s.Prompt(north).action)
	require.Equal(t, s.now.Add(turn), s.Prompt(north).deadline)
	s.playUntil(Spectator)
	require.False(t, s.Result.GetStandings()[north].GetForfeited(), "three moves by a bot are under a third")
}

func TestAForfeitTakesOverAThirdOfTheMoves(t *testing.T) {
	for botMoves, want := range map[int]bool{14: false, 15: true} {
		s, _ := dealtStory(t, 4)
		s.seats[north].moves, s.seats[north].botMoves = 42, botMoves
		require.Equal(t, want, s.forfeitsAtFinish()[north])
	}
}

func TestAllFourPassAgainstOneClock(t *testing.T) {
	s := newStory(t, 4)
	start := s.now
	for _, at := range allSeats {
		s.move(at, nil)
	}
	s.now = s.now.Add(turn / 2)
	s.move(north, nil)
	require.Equal(t, start.Add(turn), s.Prompt(engine.East).deadline)
	require.Len(t, s.clock().GetSeats(), 3)
	for _, wait := range []time.Duration{turn / 2, 0, 0} {
		require.Equal(t, storedv1.Act_ACT_PASS, s.wait(wait, start))
	}
	require.Equal(t, s.now.Add(turn), s.deadline)
}

func TestAMissedFirstReady(t *testing.T) {
	several := newStory(t, 2)
	several.move(north, nil)
	several.wait(turn, several.now)
	require.Equal(t, gamev1.EndReason_END_REASON_CANCELLED, several.Result.GetReason())
	require.Equal(t, []string{"user-east"}, several.Leavers())

	alone := newStory(t, 1)
	require.Equal(t, storedv1.Act_ACT_READY, alone.wait(turn, alone.now))
	require.Equal(t, tablev1.Action_ACTION_PASS, alone.Prompt(north).action)
}

func TestWithNobodyConnectedTheGameWaitsAndIsAbandoned(t *testing.T) {
	s, _ := dealtStory(t, 4)
	require.Equal(t, nothing, s.wait(turn, nobody))
	require.Equal(t, storedv1.Act_ACT_WAIT, s.wait(deadlineGrace, nobody))
	require.Zero(t, s.Prompt(north).deadline)
	require.Equal(t, nothing, s.wait(abandonAfter-instant, nobody))

	back := *s
	require.Equal(t, storedv1.Act_ACT_RESUME, back.wait(0, back.now))
	require.WithinDuration(t, back.now.Add(turn), back.Prompt(north).deadline, instant)

	afterOutage := *s
	require.Equal(t, storedv1.Act_ACT_WAIT, afterOutage.wait(time.Hour, nobody), "its players had no chance to come back")

	require.Equal(t, storedv1.Act_ACT_END, s.wait(instant, nobody))
	require.Equal(t, gamev1.EndReason_END_REASON_ABANDONED, s.Result.GetReason())
	require.False(t, s.Result.GetRated())
}

func TestBotsDoNotPlayOnAlone(t *testing.T) {
	s, start := dealtStory(t, 1)
	for range missesUntilAway {
		s.wait(turn, start)
		s.playUntil(north)
	}
	require.True(t, s.waiting())
	require.NotNil(t, s.clock().GetAbandonTime())
	s.add(&storedv1.LogEntry{Act: storedv1.Act_ACT_READY})
	s.playUntil(north)
	require.Equal(t, s.now.Add(turn), s.Prompt(north).deadline)
}

func TestAnOutageCostsNobodyATurn(t *testing.T) {
	t.Run("a deadline found late is set afresh", func(t *testing.T) {
		s, start := dealtStory(t, 4)
		require.Equal(t, storedv1.Act_ACT_RESUME, s.wait(turn+deadlineGrace+instant, start))
		require.WithinDuration(t, s.now.Add(turn), s.deadline, instant)
	})
	t.Run("a clock counts from when somebody could use it", func(t *testing.T) {
		s, start := dealtStory(t, 4)
		back := start.Add(turn - time.Second)
		require.Equal(t, nothing, s.wait(turn, back), "a replica with a player who never left goes first")
		require.Equal(t, storedv1.Act_ACT_RESUME, s.wait(newcomerDelay, back))
		require.WithinDuration(t, back.Add(turn), s.deadline, instant)
		require.Equal(t, storedv1.Act_ACT_PASS, s.wait(s.deadline.Sub(s.now), back))
	})
}

func TestAGameThatOnlyWaitsAndResumesIsAbandoned(t *testing.T) {
	s, _ := dealtStory(t, 4)
	for range 5_000 {
		require.Equal(t, storedv1.Act_ACT_WAIT, s.wait(time.Minute, nobody))
		if s.wait(0, s.now) == storedv1.Act_ACT_END {
			break
		}
	}
	require.Equal(t, gamev1.EndReason_END_REASON_ABANDONED, s.Result.GetReason())
	require.Greater(t, len(s.steps), 10_000)
}

func TestASetupCanWaitLongerForTheFirstReady(t *testing.T) {
	s := newStory(t, 4, func(setup *clusterv1.GameSetup) { setup.ReadyTime = durationpb.New(5 * time.Minute) })
	start := s.now
	s.playUntil(north)
	require.Equal(t, nothing, s.wait(5*time.Minute-instant, start))

	late := *s
	require.Equal(t, storedv1.Act_ACT_END, late.wait(instant, start))

	s.move(north, nil)
	require.Equal(t, s.now.Add(turn), s.Prompt(north).deadline)
}

func TestAnUntimedGameWaitsADayForEachMove(t *testing.T) {
	s, start := dealtStory(t, 1, untimed)
	require.Zero(t, s.Prompt(north).deadline)
	require.Zero(t, s.Alarm(start))
	require.Equal(t, nothing, s.wait(23*time.Hour, start))
	s.move(north, nil)
	s.playUntil(north)
	lapse := s.now.Add(24 * time.Hour)

	require.Equal(t, nothing, s.wait(23*time.Hour, nobody))
	require.Nil(t, s.Connect(user(north), s.now))
	s.do(s.Hint(north))
	require.Equal(t, lapse, s.FallbackTime(s.now), "neither a visit nor a hint puts it off")
	require.True(t, lapse.Equal(s.clock().GetAbandonTime().AsTime()))

	afterOutage := *s
	require.Equal(t, storedv1.Act_ACT_WAIT, afterOutage.wait(2*time.Hour, nobody))
	require.Equal(t, afterOutage.now.Add(24*time.Hour), afterOutage.FallbackTime(afterOutage.now))

	require.Equal(t, storedv1.Act_ACT_END, s.wait(time.Hour, start))
	require.True(t, s.result().GetPractice())
	require.EqualValues(t, 4, s.Result.GetStandings()[north].GetPlace())
}
