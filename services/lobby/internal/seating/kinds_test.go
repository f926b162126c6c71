package seating

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
)

func TestTheStakesFollowFromWhoPlays(t *testing.T) {
	const rated, practice, unrated = clusterv1.Stakes_STAKES_RATED, clusterv1.Stakes_STAKES_PRACTICE, clusterv1.Stakes_STAKES_UNRATED
	for players, want := range map[string]clusterv1.Stakes{
		"ann bob cat dan":                     rated,
		"program1 program2 program3 program4": rated,
		"program1 bot bot bot":                practice,
		"program1 program2 bot bot":           unrated,
		"program1 program2 program3 ann":      unrated,
		"ann bob cat guest1":                  unrated,
		"guest1 guest2 guest3 guest4":         unrated,
		"guest1 bot bot bot":                  unrated,
	} {
		table := tableOf(t, strings.Fields(players)...)
		require.Equal(t, want, table.Setup().Stakes, players)
		require.Equal(t, want == rated, table.View("").Rated, players)
		table.Settings.Untimed = true
		require.Equal(t, want, table.Setup().Stakes, players)
	}
}

func TestAWaitingTableIsUnratedWhileAGuestSitsThere(t *testing.T) {
	table := tableOf(t, "ann", "guest1")
	require.False(t, table.View("").Rated)
	require.NoError(t, table.Leave("guest1"))
	require.True(t, table.View("").Rated)
}

func TestAProgramHasNoWayIntoATableThatAllowsNone(t *testing.T) {
	program, waiting := person("program1"), tableOf(t, "ann")
	requireRefusal(t, refusal.NoPrograms, waiting.Join(program, NoSeat, noon))
	requireRefusal(t, refusal.NoPrograms, waiting.JoinRematch(program, NoSeat, noon))
	requireRefusal(t, refusal.NoPrograms, waiting.Invite(person("ann"), program, nil, noon))
	requireRefusal(t, refusal.NoPrograms, tableOf(t, "ann", "bob", "bot", "bot").AskForSeat(program, nil, noon))
}
