package seating

import (
	"errors"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/durationpb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/format"
	"github.com/corazones-online/corazones/internal/platform/setup"
)

func TestTheSetupFollowsFromWhoPlays(t *testing.T) {
	for players, want := range map[string]struct {
		stakes  clusterv1.Stakes
		missing clusterv1.MissingPlayer
	}{
		"ann bot bot bot": {clusterv1.Stakes_STAKES_PRACTICE, clusterv1.MissingPlayer_MISSING_PLAYER_IS_PLAYED_FOR},
		"ann bob bot bot": {clusterv1.Stakes_STAKES_UNRATED, clusterv1.MissingPlayer_MISSING_PLAYER_CANCELS},
		"ann bob cat bot": {clusterv1.Stakes_STAKES_UNRATED, clusterv1.MissingPlayer_MISSING_PLAYER_CANCELS},
		"ann bob cat dan": {clusterv1.Stakes_STAKES_RATED, clusterv1.MissingPlayer_MISSING_PLAYER_CANCELS},
	} {
		for _, unrated := range []bool{false, true} {
			table := tableOf(t, strings.Fields(players)...)
			if table.Settings.Unrated = unrated; unrated {
				want.stakes = clusterv1.Stakes_STAKES_UNRATED
			}
			got := table.Setup()
			require.Equal(t, want.stakes, got.Stakes, players)
			require.Equal(t, want.missing, got.MissingPlayer, players)
			require.Equal(t, []string{"lobby", "rating"}, got.ToldRoles)
			require.False(t, got.Rateable)
			require.EqualValues(t, 1, format.Of(setup.Compact(got)), "a table service of the first release can play it")
		}
	}
}

func TestOnlyLeavingOtherPeopleIsAWalkout(t *testing.T) {
	shared := tableOf(t, "ann", "bob", "bot", "bot")
	game := &clusterv1.GameStatus{Players: shared.Players, LeftIds: []string{"ann"}}
	require.Equal(t, []string{"ann"}, shared.Adopt(game, nil))
	require.Empty(t, shared.Adopt(game, nil), "it is counted once")
	require.Equal(t, "bob", shared.HostId)
	require.Equal(t, []string{"bob"}, shared.Finish([]string{"bob", "stranger"}))

	require.Empty(t, tableOf(t, "ann", "bot", "bot", "bot").Finish([]string{"ann"}))
}

func TestALateStatusUndoesNothing(t *testing.T) {
	table := tableOf(t, "ann", "bob", "bot", "bot")
	early := &clusterv1.GameStatus{Players: table.Players}
	table.Adopt(&clusterv1.GameStatus{Players: table.Players, LeftIds: []string{"bob"}}, nil)
	table.Adopt(early, nil)
	require.False(t, table.Holds("bob"))

	table.Finish(nil)
	table.Adopt(early, nil)
	require.Equal(t, Finished, table.State)
}

func TestALostSeatComesBackUnlessItsOwnerHasAnother(t *testing.T) {
	rewound, game := tableOf(t, "ann", "bot"), &clusterv1.GameStatus{Players: tableOf(t, "ann", "bot", "bob", "cat").Players}
	require.Empty(t, rewound.Adopt(game, func(id string) bool { return id != "bob" }), "nobody walked out")
	require.Equal(t, Playing, rewound.State)
	require.True(t, rewound.Holds("ann"))
	require.True(t, rewound.Holds("bob"))
	require.Equal(t, []string{"cat"}, rewound.LeftIds)
}

func TestOnlyOnePersonAgainstBotsPlaysUntimed(t *testing.T) {
	untimed := func(players ...string) *Table {
		table := tableOf(t, players...)
		table.Settings.Untimed, table.Settings.TurnTime = true, durationpb.New(5*time.Minute)
		return table
	}
	alone := untimed("ann", "bot", "bot", "bot")
	require.True(t, alone.Setup().Untimed)
	require.Equal(t, clusterv1.Stakes_STAKES_PRACTICE, alone.Setup().Stakes, "the turn time does not apply")
	require.False(t, alone.Listed())
	require.EqualValues(t, 2, format.Of(alone.LobbyTable))
	alone.Settings.Rules.NoPassing = true
	require.Equal(t, clusterv1.Stakes_STAKES_UNRATED, alone.Setup().Stakes)
	alone.Settings.Rules.NoPassing, alone.Settings.Unrated = false, true
	require.Equal(t, clusterv1.Stakes_STAKES_UNRATED, alone.Setup().Stakes)

	require.False(t, untimed("ann", "bob", "bot", "bot").Setup().Untimed)
	require.Equal(t, clusterv1.Stakes_STAKES_UNRATED, untimed("ann", "bob", "cat", "dan").Setup().Stakes)
}

func TestAPrivateGameWaitsForFriendsAndHidesFromThoseRemoved(t *testing.T) {
	setupOf := func(table *Table) *clusterv1.GameSetup {
		require.NoError(t, table.Remove("ann", south, "cat"))
		for table.State == Waiting {
			require.NoError(t, table.AddBot("ann", easy, NoSeat, noon))
		}
		return table.Setup()
	}
	private := setupOf(privately(tableOf(t, "ann", "bob", "cat")))
	require.Equal(t, 5*time.Minute, private.ReadyTime.AsDuration())
	require.Equal(t, []string{"cat"}, private.BarredIds)

	public := setupOf(tableOf(t, "ann", "bob", "cat"))
	require.Nil(t, public.ReadyTime)
	require.Empty(t, public.BarredIds)
	require.Nil(t, setupOf(privately(tableOf(t, "ann"))).ReadyTime)
	require.EqualValues(t, 1, format.Of(setup.Compact(setupOf(privately(tableOf(t, "ann", "bob"))))))
}

func TestTheLeaverWhoEndsAGameIsNoWalkoutUnlessTheGameSaysSo(t *testing.T) {
	table := tableOf(t, "ann", "bob", "bot", "bot")
	require.Equal(t, []string{"ann"}, table.Adopt(&clusterv1.GameStatus{Players: table.Players, LeftIds: []string{"ann"}}, nil))
	require.Empty(t, table.Adopt(&clusterv1.GameStatus{Players: table.Players, LeftIds: []string{"ann", "bob"}, Ended: true}, nil))
	require.Equal(t, []string{"ann"}, table.Finish([]string{"ann"}))

	othersAway := &clusterv1.GameStatus{Players: table.Players, LeftIds: []string{"bob"}, LeftLastIds: []string{"bob"}}
	require.Empty(t, tableOf(t, "ann", "bob", "bot", "bot").Adopt(othersAway, nil))

	cancelled := &clusterv1.GameStatus{Players: table.Players, LeftIds: []string{"bob"}, Ended: true, NeverDealt: true}
	require.Equal(t, []string{"bob"}, tableOf(t, "ann", "bob", "bot", "bot").Adopt(cancelled, nil), "cancelling the start counts at once")
}

func TestALateStatusDoesNotBringBackADeletedName(t *testing.T) {
	table := tableOf(t, "ann", "bob", "bot", "bot")
	table.Forget("bob")
	table.Adopt(&clusterv1.GameStatus{Players: tableOf(t, "ann", "bob", "bot", "bot").Players}, nil)
	require.Empty(t, table.playerAt(east).Name)
}

func TestTheLinksOfManyCancelledStartsAreBounded(t *testing.T) {
	table := privately(tableOf(t, "ann", "bob", "bot", "bot"))
	for i := range 2 * maxRemembered {
		table.Adopt(&clusterv1.GameStatus{Players: table.Players, LeftIds: []string{"bob"}, Ended: true, NeverDealt: true}, nil)
		next := NewTable(strconv.Itoa(i), "another", table.Settings, noon)
		table.OfferRematch(next, person("ann"), nil, noon)
		require.True(t, next.KeepsSeatFor("bob"), "friends want the leaver back")
		require.NoError(t, errors.Join(next.Join(person("ann"), NoSeat, noon), next.Join(person("bob"), NoSeat, noon)))
		table = next
	}
	require.Equal(t, "22223333", table.Code)
	require.Len(t, table.EarlierIds, maxRemembered)
	require.Equal(t, "table", table.EarlierIds[0])
	require.EqualValues(t, 1, format.Of(table.LobbyTable))
}
