package game

import (
	"testing"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/setup"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

// stated is the setup of so many people with every part stated, after a change.
func stated(people int, change func(*clusterv1.GameSetup)) *clusterv1.GameSetup {
	s := setup.Expand(startEntry(people).GetSetup())
	change(s)
	return s
}

func storyOf(t *testing.T, stated *clusterv1.GameSetup) *story {
	first, err := Start(stated, engine.Seed{1})
	require.NoError(t, err)
	s := &story{t: t, now: newStory(t, 1).now}
	s.add(first)
	return s
}

func TestTheSetupSaysWhatAMissingPlayerDoes(t *testing.T) {
	four := storyOf(t, stated(4, func(s *clusterv1.GameSetup) { s.MissingPlayer = clusterv1.MissingPlayer_MISSING_PLAYER_IS_PLAYED_FOR }))
	start := four.now
	four.playUntil(north)
	require.Equal(t, storedv1.Act_ACT_READY, four.wait(turn, start))
	require.Equal(t, tablev1.Action_ACTION_PASS, four.Prompt(engine.East).action)

	alone := storyOf(t, stated(1, func(s *clusterv1.GameSetup) { s.MissingPlayer = clusterv1.MissingPlayer_MISSING_PLAYER_CANCELS }))
	alone.wait(turn, alone.now)
	require.Equal(t, gamev1.EndReason_END_REASON_CANCELLED, alone.Result.GetReason())
}

func TestTheSetupSaysWhatIsRated(t *testing.T) {
	for _, c := range []struct {
		people          int
		stakes          clusterv1.Stakes
		rated, practice bool
	}{
		{4, clusterv1.Stakes_STAKES_RATED, true, false},
		{4, clusterv1.Stakes_STAKES_UNRATED, false, false},
		{1, clusterv1.Stakes_STAKES_PRACTICE, false, true},
		{1, clusterv1.Stakes_STAKES_UNRATED, false, false},
	} {
		s := storyOf(t, stated(c.people, func(s *clusterv1.GameSetup) { s.Stakes = c.stakes }))
		s.playUntil(Spectator)
		_, result, err := Record(s.log())
		require.NoError(t, err)
		require.Equal(t, c.rated, result.GetRated(), c)
		require.Equal(t, c.practice, result.GetPractice(), c)
	}
}

func TestASuppliedSeedGivesTheSameDealsWhateverTheCuts(t *testing.T) {
	seed, occasion := engine.Seed{7}, &gamev1.Occasion{TournamentId: "cup", Round: 2}
	s := storyOf(t, stated(4, func(s *clusterv1.GameSetup) { s.Seed, s.Occasion = seed[:], occasion }))
	for _, at := range allSeats {
		step := s.add(s.Ready(at, []byte("a cut")))
		require.Empty(t, step.Update(at).GetUpdate().GetEvents()[0].GetPlayerReady().GetCut())
		require.Empty(t, s.Snapshot(at, s.now).GetSeats()[at].GetCut())
	}
	shuffle, err := engine.NewShuffle(seed, [4][]byte{})
	require.NoError(t, err)
	require.Equal(t, shuffle.Deal(1)[south], s.View(south).Held)
	require.Equal(t, "cup", s.Snapshot(south, s.now).GetOccasion().GetTournamentId())

	s.add(s.Cancel())
	require.Equal(t, seed[:], s.result().GetSeed())
	require.Equal(t, make([][]byte, 4), s.result().GetCuts())
	require.EqualValues(t, 2, s.result().GetOccasion().GetRound())
}

func TestAStrictGameHasNoPauseHintOrLatecomer(t *testing.T) {
	for _, strict := range []bool{false, true} {
		s, _ := dealtStory(t, 1, unrated, func(s *clusterv1.GameSetup) { s.Strict = strict })
		_, err := s.Pause(north)
		require.Equal(t, strict, refusal.CannotPause.Matches(err))
		_, err = s.Hint(north)
		require.Equal(t, strict, refusal.NoHints.Matches(err))
		_, err = s.GiveSeat(&gamev1.Player{Seat: gamev1.Seat_SEAT_EAST, UserId: "late"})
		require.Equal(t, strict, refusal.CannotGiveSeat.Matches(err))
		require.Equal(t, strict, s.Snapshot(north, s.now).GetNoHints())
		require.Equal(t, !strict, s.Snapshot(north, s.now).GetPausable())
	}
}

func TestAShareOfAGameOfSoManyHandsGoesByTheHands(t *testing.T) {
	s := newStory(t, 4, func(s *clusterv1.GameSetup) { s.Rules = &gamev1.Rules{HandCount: 4, TargetScore: 200} })
	s.playToHand(2)
	s.leave(east)
	s.playUntil(Spectator)
	require.Len(t, s.sheet, 4)
	require.Equal(t, []float64{1, 0.25, 1, 1}, s.result().GetShares())
}

func TestASetupThatMakesNoSenseIsRefused(t *testing.T) {
	for want, bad := range map[string]*clusterv1.GameSetup{
		"four players":     stated(4, func(s *clusterv1.GameSetup) { s.Players = s.Players[:3] }),
		"a turn time":      stated(4, func(s *clusterv1.GameSetup) { s.TurnTime = nil }),
		"north first":      stated(4, func(s *clusterv1.GameSetup) { s.Players[0] = s.Players[1] }),
		"needs a person":   stated(0, func(*clusterv1.GameSetup) {}),
		"its stakes":       stated(4, func(s *clusterv1.GameSetup) { s.Stakes = 0 }),
		"a missing player": stated(4, func(s *clusterv1.GameSetup) { s.MissingPlayer = 0 }),
		"one role":         stated(4, func(s *clusterv1.GameSetup) { s.ToldRoles = nil }),
		"four people":      stated(3, func(s *clusterv1.GameSetup) { s.Stakes = clusterv1.Stakes_STAKES_RATED }),
		"practice game":    stated(2, func(s *clusterv1.GameSetup) { s.Stakes = clusterv1.Stakes_STAKES_PRACTICE }),
		"32 bytes":         stated(4, func(s *clusterv1.GameSetup) { s.Seed = []byte("short") }),
		"needs a clock":    stated(1, func(s *clusterv1.GameSetup) { s.MissingPlayer, s.Untimed = notWaitedFor, true }),
		"target":           stated(4, func(s *clusterv1.GameSetup) { s.Rules = &gamev1.Rules{TargetScore: 1} }),
	} {
		_, err := Start(bad, engine.Seed{})
		require.ErrorContains(t, err, want)
	}
}
