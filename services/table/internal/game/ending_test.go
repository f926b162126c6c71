package game

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/format"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

func TestWhoForfeitsAGameThatStopsEarly(t *testing.T) {
	type seats = []engine.Seat
	cancel := func(s *story) { s.add(s.Cancel()) }
	for name, c := range map[string]struct {
		then     func(*story)
		cause    gamev1.StopCause
		forfeits seats
	}{
		"three leave, and then the last":                    {func(s *story) { s.leave(east, south, west, north) }, somebodyLeft, seats{east, south, west}},
		"all are cut off":                                   {(*story).cutOff, nobodyReturned, nil},
		"one leaves, and the rest are cut off":              {func(s *story) { s.leave(east); s.cutOff() }, nobodyReturned, seats{east}},
		"an operator ends it":                               {cancel, operator, nil},
		"one leaves, and an operator ends it":               {func(s *story) { s.leave(east); cancel(s) }, operator, seats{east}},
		"one is away for a moment when an operator ends it": {func(s *story) { s.goAway(east); s.playTrick(); cancel(s) }, operator, nil},
		"one has been away for two hands when an operator ends it": {
			func(s *story) { s.goAway(east); s.playToHand(4); cancel(s) }, operator, seats{east},
		},
		"one has just come back from two hands away when an operator ends it": {
			func(s *story) { s.goAway(east); s.playToHand(4); s.add(s.Ready(east, nil)); cancel(s) }, operator, nil,
		},
		"all four stop answering at once": {func(s *story) {
			for !s.waiting() {
				s.playUntilAPerson()
				s.wait(s.deadline.Sub(s.now), s.now.Add(-turn))
			}
			s.cutOff()
		}, nobodyReturned, nil},
		"one walks away, and the rest play on and are cut off": {
			func(s *story) { s.goAway(east); s.playTrick(); s.cutOff() }, nobodyReturned, seats{east},
		},
		"one walks away to outlast the rest, who leave": {
			func(s *story) { s.goAway(east); s.leave(south, west, north); s.cutOff() }, nobodyReturned, seats{east, south, west},
		},
		"one walks away, and leaves after the rest": {
			func(s *story) { s.goAway(east); s.leave(south, west, north, east) }, somebodyLeft, seats{east, south, west},
		},
		"one is away when the rest leave, and comes back only to leave": {
			func(s *story) { s.goAway(east); s.leave(south, west, north); s.add(s.Ready(east, nil)); s.leave(east) }, somebodyLeft, seats{south, west},
		},
		"one idles for two hands, and comes back to leave last": {
			func(s *story) {
				s.goAway(east)
				s.playToHand(4)
				s.add(s.Ready(east, nil))
				s.leave(south, west, north, east)
			}, somebodyLeft, allSeats[:],
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStory(t, 4, func(setup *clusterv1.GameSetup) { setup.Rules = &gamev1.Rules{TargetScore: 200} })
			s.playToHand(2)
			c.then(s)
			var leavers []string
			for _, at := range c.forfeits {
				leavers = append(leavers, user(at))
			}
			require.Equal(t, leavers, s.Leavers())
			require.Equal(t, c.cause, s.Result.GetStop().GetCause())
			require.Equal(t, leavers != nil, s.Result.GetRated())
			require.Equal(t, leavers != nil, s.Result.GetReason() == cutShort)
			require.Equal(t, leavers != nil, format.Of(s.steps[len(s.steps)-1].Entry) > 1, "the first release would not rate it")
		})
	}
}

// cutOff lets time pass, with nobody answering, until the game ends.
func (s *story) cutOff() {
	for !s.Ended() {
		s.playUntilAPerson()
		s.wait(s.FallbackTime(s.now).Sub(s.now), nobody)
	}
}

// playUntilAPerson makes the bots' moves that are due.
func (s *story) playUntilAPerson() { s.playOn(func() bool { return s.BotMove() == nil }) }

func (s *story) playTrick() {
	until := s.Head.Entries + 8
	s.playOn(func() bool { return s.Head.Entries == until })
}

func TestLeavingBeforeTheDealCancelsTheGame(t *testing.T) {
	for people := 1; people <= 4; people++ {
		s := newStory(t, people)
		s.leave(north)
		require.Equal(t, cancelled, s.Result.GetReason())
		require.Equal(t, somebodyLeft, s.Result.GetStop().GetCause())
		require.Equal(t, []gamev1.Seat{gamev1.Seat_SEAT_NORTH}, s.Result.GetStop().GetSeats())
		require.False(t, s.result().GetRated() || s.result().GetPractice())
		require.Equal(t, []string{user(north)}, s.Leavers())
		require.True(t, s.Status().GetNeverDealt())
	}
}

func TestACancelledStartSaysWhoWasNotReady(t *testing.T) {
	s := newStory(t, 3)
	s.move(east, nil)
	s.wait(turn, s.now)
	require.Equal(t, notReady, s.Result.GetStop().GetCause())
	require.Equal(t, []gamev1.Seat{gamev1.Seat_SEAT_NORTH, gamev1.Seat_SEAT_SOUTH}, s.Result.GetStop().GetSeats())
}

func TestAShareIsHowFarTheGameHadComeTimesOnesOwnMoves(t *testing.T) {
	s := newStory(t, 4)
	s.playToHand(1)
	s.leave(east)
	s.goAway(south)
	s.add(s.Ready(south, nil))
	s.playToHand(2)
	totals := s.play.Totals()
	progress := float64(slices.Max(totals[:])) / 50
	s.leave(south, west)
	s.playUntil(Spectator)
	require.InDeltaSlice(t, []float64{1, 0, progress * 12 / 14, progress}, s.result().GetShares(), 1e-9)
	require.True(t, s.result().GetRated())
}

func TestWhoeverNeverComesBackGainsNothing(t *testing.T) {
	s := newStory(t, 4)
	s.playToHand(2)
	s.leave(east, south, west)
	s.cutOff()
	require.Zero(t, s.result().GetShares()[north])
	require.Positive(t, s.result().GetShares()[east])
}

func TestTheLastToLeaveForfeitsIfSomebodyComesBackAndFinishes(t *testing.T) {
	s := newStory(t, 4)
	s.playToHand(2)
	s.goAway(east)
	s.leave(south, west, north)
	require.Equal(t, []string{user(north)}, s.Status().GetLeftLastIds())
	s.add(s.Ready(east, nil))
	s.playUntil(Spectator)
	require.Equal(t, []string{user(north), user(south), user(west)}, s.Leavers())
}

func TestPracticeCountsFromTheDeal(t *testing.T) {
	for name, stop := range map[string]func(*story){
		"leaving":              func(s *story) { s.leave(north) },
		"letting it lapse":     func(s *story) { s.goAway(north); s.wait(abandonAfter, nobody) },
		"leaving after a hint": func(s *story) { s.do(s.Hint(north)); s.leave(north) },
	} {
		s, _ := dealtStory(t, 1)
		stop(s)
		require.True(t, s.result().GetPractice(), name)
		require.EqualValues(t, 4, s.Result.GetStandings()[north].GetPlace(), name)
	}
	s, _ := dealtStory(t, 1)
	s.add(s.Cancel())
	require.False(t, s.result().GetPractice(), "an operator's end is not the player's doing")
}

func TestAWeakenedBotsShareIsItsChoicesAtFullStrength(t *testing.T) {
	s := newStory(t, 1)
	s.move(north, nil)
	weak := s.withCards(s.BotMove(), nil)
	weak.Weakened = true
	s.add(weak)
	s.playUntil(Spectator)
	require.Less(t, s.seats[east].choices, s.seats[east].moves, "some moves are forced")
	require.InDeltaSlice(t, []float64{1, 1 - 1/float64(s.seats[east].choices), 1, 1}, s.result().GetShares(), 1e-9)
}

func TestTheFirstReleasesEndingsReplayAsTheyDid(t *testing.T) {
	s := newStory(t, 4)
	for _, at := range allSeats {
		require.False(t, s.Ended())
		s.add(&storedv1.LogEntry{Act: storedv1.Act_ACT_LEAVE, Seat: uint32(at)})
	}
	require.Equal(t, abandoned, s.Result.GetReason())
	require.Len(t, s.Leavers(), 4)

	s, _ = dealtStory(t, 4)
	s.leave(east)
	s.add(&storedv1.LogEntry{Act: storedv1.Act_ACT_END, Reason: cancelled})
	require.Equal(t, []string{user(east)}, s.Leavers())
	require.False(t, s.Result.GetRated())

	s, _ = dealtStory(t, 1)
	s.add(&storedv1.LogEntry{Act: storedv1.Act_ACT_HINT})
	s.leave(north)
	require.False(t, s.result().GetPractice(), "its player was told that the game no longer counts")
}
