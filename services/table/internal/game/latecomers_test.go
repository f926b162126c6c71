package game

import (
	"testing"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

func latecomer(id string, seat gamev1.Seat) *gamev1.Player {
	return &gamev1.Player{Seat: seat, UserId: id, Name: "Latecomer"}
}

func TestALatecomerTakesASeatAtTheNextDeal(t *testing.T) {
	s, _ := dealtStory(t, 2, private)
	s.leave(east)
	s.do(s.GiveSeat(latecomer("late", gamev1.Seat_SEAT_EAST)))
	s.do(s.GiveSeat(latecomer("later", gamev1.Seat_SEAT_WEST)))
	repeat, err := s.GiveSeat(latecomer("late", gamev1.Seat_SEAT_EAST))
	require.NoError(t, err)
	require.Nil(t, repeat)
	require.Equal(t, Spectator, s.SeatOf("late"))
	require.True(t, s.VisibleTo("late", ""))
	require.Equal(t, "late", s.Status().GetPlayers()[east].GetUserId())

	s.playToHand(2)
	require.True(t, s.steps[len(s.steps)-1].Seats("late"))
	require.Equal(t, tablev1.Action_ACTION_PASS, s.Prompt(s.SeatOf("late")).action)
	require.Equal(t, []string{user(east)}, s.Status().GetLeftIds())

	s.playUntil(Spectator)
	result := s.result()
	require.Equal(t, "late", result.GetPlayers()[east].GetUserId())
	require.False(t, result.GetStandings()[east].GetForfeited(), "the bot's moves before they came are not theirs")
	require.Len(t, result.GetSubstitutions(), 2)
	first := result.GetSubstitutions()[0]
	require.Equal(t, []any{"late", "", user(east), int32(2)},
		[]any{first.GetPlayer().GetUserId(), first.GetPlayer().GetName(), first.GetReplaced().GetUserId(), first.GetHandNumber()})
	require.Equal(t, gamev1.BotLevel_BOT_LEVEL_MEDIUM, result.GetSubstitutions()[1].GetReplaced().GetBotLevel())
}

func TestALatecomerWhoLeavesFirstGivesTheSeatBack(t *testing.T) {
	s, _ := dealtStory(t, 2)
	s.do(s.GiveSeat(latecomer("late", gamev1.Seat_SEAT_WEST)))
	s.add(s.Leave("late"))
	require.Equal(t, []string{"late"}, s.Status().GetLeftIds())
	require.EqualValues(t, 2, s.Status().GetSeatChanges())
	s.playUntil(Spectator)
	require.Empty(t, s.result().GetSubstitutions())
	require.Empty(t, s.Leavers())
}

func TestWhichSeatsCannotBeGiven(t *testing.T) {
	refused := func(s *story, id string, seat gamev1.Seat) {
		t.Helper()
		_, err := s.GiveSeat(latecomer(id, seat))
		require.True(t, refusal.CannotGiveSeat.Matches(err), "the error was %v", err)
	}
	rated, _ := dealtStory(t, 4)
	rated.leave(west)
	refused(rated, "late", gamev1.Seat_SEAT_WEST)
	refused(newStory(t, 1), "late", gamev1.Seat_SEAT_WEST)
	refused(newStory(t, 1, unrated, untimed), "late", gamev1.Seat_SEAT_WEST)

	s, _ := dealtStory(t, 3)
	s.goAway(east)
	s.leave(south)
	refused(s, "late", gamev1.Seat_SEAT_EAST)
	refused(s, user(north), gamev1.Seat_SEAT_WEST)
	refused(s, user(south), gamev1.Seat_SEAT_WEST) // they have seen another seat's cards
	for i := range maxSeatChanges / 2 {
		id := string(rune('a' + i))
		s.do(s.GiveSeat(latecomer(id, gamev1.Seat_SEAT_WEST)))
		refused(s, "late", gamev1.Seat_SEAT_WEST)
		refused(s, id, gamev1.Seat_SEAT_SOUTH)
		s.add(s.Leave(id))
		refused(s, id, gamev1.Seat_SEAT_WEST)
	}
	refused(s, "late", gamev1.Seat_SEAT_WEST)
}

func TestAPrivateGameDoesNotExistForSomebodyWhoWasRemoved(t *testing.T) {
	s := newStory(t, 2, private, func(setup *clusterv1.GameSetup) { setup.BarredIds = []string{"removed"} })
	require.True(t, s.VisibleTo("friend", s.Setup.GetCode()))
	require.False(t, s.VisibleTo("removed", s.Setup.GetCode()))
}
