package seating

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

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
