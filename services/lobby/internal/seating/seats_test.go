package seating

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/refusal"
)

func TestJoinTakesTheNamedSeatOrTheFirstFreeOne(t *testing.T) {
	table := tableOf(t, "ann")
	requireRefusal(t, refusal.SeatTaken, table.Join(person("bob"), north, noon))
	require.NoError(t, table.Join(person("bob"), south, noon))
	require.NoError(t, table.Join(person("cat"), NoSeat, noon))
	require.NoError(t, table.Join(person("bob"), west, noon), "a repeat changes nothing")
	require.Equal(t, []string{"ann", "cat", "bob"}, table.People())
	require.Equal(t, south, table.SeatOf("bob"))
}

func TestTheFourthSeatPutsATableInPlay(t *testing.T) {
	table := tableOf(t, "ann", "bot", "bob")
	require.Equal(t, Waiting, table.State)
	require.False(t, table.MayStartGame(noon))

	filled := noon.Add(time.Hour)
	require.NoError(t, table.Join(person("cat"), NoSeat, filled))
	require.Equal(t, Playing, table.State)
	require.True(t, table.MayStartGame(filled.Add(9*time.Minute)))
	require.False(t, table.MayStartGame(filled.Add(10*time.Minute)), "its game may have been played and forgotten")
	requireRefusal(t, refusal.TableFull, table.Join(person("dan"), NoSeat, filled))
}

func TestWhoeverHasSatLongestBecomesTheHost(t *testing.T) {
	table := tableOf(t, "ann")
	require.NoError(t, table.Join(person("bob"), west, noon.Add(time.Second)))
	require.NoError(t, table.Join(person("cat"), east, noon.Add(2*time.Second)))
	require.NoError(t, table.Leave("ann"))
	require.Equal(t, "bob", table.HostId)
}

func TestATableClosesWithItsLastPerson(t *testing.T) {
	table := tableOf(t, "ann", "bot")
	requireRefusal(t, refusal.NotSeated, table.Leave("bob"))
	for range 2 {
		require.NoError(t, table.Leave("ann"))
	}
	require.Equal(t, Closed, table.State)
	requireRefusal(t, refusal.NoSuchTable, table.Join(person("bob"), NoSeat, noon))
}

func TestARemovedPlayerNeedsTheHostsInvitation(t *testing.T) {
	table := tableOf(t, "ann", "bob", "cat")
	requireRefusal(t, refusal.NotHost, table.Remove("cat", east, ""))
	require.NoError(t, table.Remove("ann", east, "cat"))
	require.True(t, table.Holds("bob"), "the host meant somebody else")

	require.NoError(t, table.Remove("ann", east, " BOB "))
	requireRefusal(t, refusal.RemovedByHost, table.Join(person("bob"), NoSeat, noon))
	requireRefusal(t, refusal.NotHost, table.Invite(person("cat"), person("bob"), nil, noon))
	require.NoError(t, table.Invite(person("ann"), person("bob"), nil, noon))
	require.NoError(t, table.Join(person("bob"), NoSeat, noon))
}

func TestAWaitingSeatOutlastsItsOwnerByTheGrace(t *testing.T) {
	table := tableOf(t, "ann", "bob")
	lastSeen := map[string]time.Time{"ann": noon.Add(time.Minute)}
	table.DropAbsent(lastSeen, noon.Add(SeatGrace))
	require.Equal(t, []string{"ann", "bob"}, table.People(), "sitting down counts as being seen")
	table.DropAbsent(lastSeen, noon.Add(SeatGrace+time.Second))
	require.Equal(t, []string{"ann"}, table.People())

	playing := tableOf(t, "ann", "bot", "bot", "bot")
	playing.DropAbsent(nil, noon.Add(time.Hour))
	require.True(t, playing.Holds("ann"))
}

func TestAPrivateTableIsKnownByItsCodeOrAnInvitation(t *testing.T) {
	table := tableOf(t, "ann")
	table.Settings.Private, table.Code = true, "22223333"
	require.False(t, table.Listed())
	require.False(t, table.Admits("bob", ""))
	require.False(t, table.Admits("bob", "22222222"))
	require.True(t, table.Admits("bob", "2222-3333"))
	require.NoError(t, table.Invite(person("ann"), person("bob"), nil, noon))
	require.True(t, table.KnownTo("bob"))
	require.Empty(t, table.View("bob").Code)
	require.Equal(t, table.Code, table.View("ann").Code)
}

func TestAPrivateTableWaitsLongerForAnAbsentHost(t *testing.T) {
	table := privately(tableOf(t, "ann"))
	table.DropAbsent(nil, noon.Add(10*time.Minute))
	require.True(t, table.Holds("ann"))
	table.DropAbsent(nil, noon.Add(11*time.Minute))
	require.Equal(t, Closed, table.State)
}
