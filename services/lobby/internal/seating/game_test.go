package seating_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
)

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
	require.Equal(t, seating.Finished, table.State)
}

func TestALostSeatComesBackUnlessItsOwnerHasAnother(t *testing.T) {
	rewound, game := tableOf(t, "ann", "bot"), &clusterv1.GameStatus{Players: tableOf(t, "ann", "bot", "bob", "cat").Players}
	require.Empty(t, rewound.Adopt(game, func(id string) bool { return id != "bob" }), "nobody walked out")
	require.Equal(t, seating.Playing, rewound.State)
	require.True(t, rewound.Holds("ann"))
	require.True(t, rewound.Holds("bob"))
	require.Equal(t, []string{"cat"}, rewound.LeftIds)
}
