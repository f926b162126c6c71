package seating

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
)

// statusOf is the status of a game with these players, after some changes of seat.
func statusOf(t *testing.T, players string, changes int32, leftIDs ...string) *clusterv1.GameStatus {
	return &clusterv1.GameStatus{Players: tableOf(t, strings.Fields(players)...).Players, SeatChanges: changes, LeftIds: leftIDs}
}

func promise(t *testing.T, table *Table, userID string) {
	t.Helper()
	require.NoError(t, table.AskForSeat(person(userID), nil, noon))
	require.NoError(t, table.PromiseSeat(table.HostId, userID, NoSeat, nil, noon))
}

func TestWhichGamesTakeLatecomers(t *testing.T) {
	takes := func(players string, edit func(*Table)) bool {
		table := tableOf(t, strings.Fields(players)...)
		edit(table)
		require.Equal(t, table.View("").TakesLatecomers, table.AskForSeat(person("eve"), nil, noon) == nil)
		return table.View("").TakesLatecomers
	}
	asIs, unrated := func(*Table) {}, func(table *Table) { table.Settings.Unrated = true }
	left := func(table *Table) { table.LeftIds = []string{"bob"} }
	require.True(t, takes("ann bob bot bot", asIs))
	require.True(t, takes("ann bot bot bot", unrated))
	require.True(t, takes("ann bob cat dan", func(table *Table) { unrated(table); left(table) }))
	require.False(t, takes("ann bob cat dan", unrated), "it has no seat to give")
	require.False(t, takes("ann bob cat dan", left), "it is rated")
	require.False(t, takes("ann bot bot bot", asIs), "it is practice")
	require.False(t, takes("ann bot bot bot", func(table *Table) { unrated(table); table.Settings.Untimed = true }))
	require.False(t, takes("ann bob bot", asIs), "it is waiting")
}

func TestRequestsForASeatAreBoundedAndLapse(t *testing.T) {
	table := tableOf(t, "ann", "bob", "bot", "bot")
	for i := range 2 * maxRemembered {
		require.NoError(t, table.AskForSeat(person(fmt.Sprint("refused", i)), nil, noon))
		require.NoError(t, table.RefuseSeat("ann", fmt.Sprint("refused", i), noon))
	}
	for i := range maxOpenRequests {
		require.NoError(t, table.AskForSeat(person(strconv.Itoa(i)), nil, noon))
	}
	requireRefusal(t, refusal.CannotGiveSeat, table.AskForSeat(person("eve"), nil, noon))
	require.LessOrEqual(t, len(table.SeatRequests), maxRemembered+maxOpenRequests)
	require.Len(t, table.View("0").SeatRequests, 1)
	require.Empty(t, table.View("").SeatRequests)

	require.NoError(t, table.AskForSeat(person("0"), nil, noon.Add(time.Minute)))
	table.Lapse(noon.Add(5 * time.Minute))
	require.Len(t, table.View("bob").SeatRequests, 1, "only the one that was renewed is left")
}

func TestARefusalOutlastsWithdrawingAndAskingAgain(t *testing.T) {
	table := tableOf(t, "ann", "bob", "bot", "bot")
	require.NoError(t, table.AskForSeat(person("cat"), nil, noon))
	requireRefusal(t, refusal.NotHost, table.RefuseSeat("bob", "cat", noon))
	require.NoError(t, table.RefuseSeat("ann", "cat", noon))
	require.NoError(t, table.Leave("cat"))
	require.NoError(t, table.AskForSeat(person("cat"), nil, noon))
	require.True(t, table.View("cat").SeatRequests[0].Refused)
}

func TestOnlyTheAskerSeesARequestThatTheHostBlocks(t *testing.T) {
	blocking, ignoring := tableOf(t, "ann", "bob", "bot", "bot"), tableOf(t, "ann", "bob", "bot", "bot")
	require.NoError(t, blocking.AskForSeat(person("cat"), []string{"cat"}, noon))
	require.NoError(t, ignoring.AskForSeat(person("cat"), nil, noon))
	require.True(t, proto.Equal(ignoring.View("cat"), blocking.View("cat")))
	require.Empty(t, blocking.View("ann").SeatRequests)
	requireRefusal(t, refusal.CannotGiveSeat, blocking.PromiseSeat("ann", "cat", NoSeat, nil, noon))
	requireRefusal(t, refusal.CannotGiveSeat, ignoring.PromiseSeat("ann", "cat", NoSeat, []string{"cat"}, noon))
}

func TestAPromisedSeatIsHeldUntilTheGameAnswers(t *testing.T) {
	table := tableOf(t, "ann", "bob", "bot", "cat")
	before := statusOf(t, "ann bob bot cat", 0, "cat")
	table.Adopt(before, nobody)
	requireRefusal(t, refusal.CannotGiveSeat, table.AskForSeat(person("cat"), nil, noon))
	requireRefusal(t, refusal.CannotGiveSeat, table.PromiseSeat("ann", "dan", NoSeat, nil, noon))
	require.NoError(t, table.AskForSeat(person("dan"), nil, noon))
	requireRefusal(t, refusal.CannotGiveSeat, table.PromiseSeat("ann", "dan", east, nil, noon))

	promise(t, table, "dan")
	promise(t, table, "eve")
	require.Equal(t, []gamev1.Seat{west, south}, []gamev1.Seat{table.Promised[0].Seat, table.Promised[1].Seat}, "a leaver's goes first")
	require.False(t, table.View("").TakesLatecomers)
	table.Adopt(before, nobody)
	require.True(t, table.Holds("dan"))

	table.BreakPromise("eve")
	require.False(t, table.Holds("eve"))
	table.Adopt(statusOf(t, "ann bob bot dan", 1, "cat"), func(string) bool { return true })
	table.Adopt(before, nobody)
	require.Equal(t, west, table.SeatOf("dan"), "a late status undoes nothing")
	require.Empty(t, table.Promised)
	require.Empty(t, table.LeftIds)
	require.Equal(t, []string{"cat"}, table.Finish([]string{"cat"}))
}

func TestASeatThatIsGivenBackIsNoWalkout(t *testing.T) {
	table := tableOf(t, "ann", "bob", "bot", "cat")
	table.Adopt(statusOf(t, "ann bob bot cat", 0, "cat"), nobody)
	promise(t, table, "dan")
	given := statusOf(t, "ann bob bot dan", 1, "cat")
	table.Adopt(given, nobody)
	require.Empty(t, table.Adopt(statusOf(t, "ann bob bot cat", 2, "cat", "dan"), nobody))
	table.Adopt(given, nobody)
	require.False(t, table.Holds("dan") || table.Holds("cat"))
	require.NoError(t, table.Leave("dan"))
}

func TestLatecomersDoNotMakeAGameRated(t *testing.T) {
	table := tableOf(t, "ann", "bob", "cat", "bot")
	promise(t, table, "dan")
	table.Adopt(statusOf(t, "ann bob cat dan", 1, "ann"), nobody)
	require.False(t, table.View("").Rated)
	require.True(t, table.View("").TakesLatecomers)
	require.Equal(t, "bob", table.HostId, "a latecomer has sat there least long")
}
