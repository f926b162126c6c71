package seating

import (
	"fmt"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/format"
	"github.com/corazones-online/corazones/internal/platform/refusal"
)

// holdsOf returns what the host is shown, such as "bob SEAT_EAST HOLD_STATE_INVITED".
func holdsOf(table *Table) (holds []string) {
	for _, h := range table.View(table.HostId).HeldSeats {
		holds = append(holds, fmt.Sprint(h.Person.Name, " ", h.Seat, " ", h.State))
	}
	return holds
}

func TestAnInvitationHoldsASeatFromStrangersForTwoMinutes(t *testing.T) {
	table := tableOf(t, "ann")
	invite(t, table, "bob", "cat")
	require.Equal(t, []string{"bob SEAT_EAST HOLD_STATE_INVITED", "cat SEAT_SOUTH HOLD_STATE_INVITED"}, holdsOf(table))
	require.Empty(t, table.View("bob").HeldSeats, "only players see who was invited")
	require.EqualValues(t, 2, table.View("").HeldCount)

	require.NoError(t, table.Join(person("dan"), NoSeat, noon))
	require.Equal(t, west, table.SeatOf("dan"))
	require.NoError(t, table.Join(person("cat"), NoSeat, noon))
	require.Equal(t, south, table.SeatOf("cat"))
	require.False(t, table.Listed())

	end := noon.Add(2 * time.Minute)
	require.Equal(t, 2*time.Minute, table.UntilLapse(noon, time.Hour))
	requireRefusal(t, refusal.TableFull, table.Join(person("eve"), east, end.Add(-time.Millisecond)))
	table.Lapse(end)
	require.Empty(t, holdsOf(table))
	require.True(t, table.Listed())
	require.NotNil(t, table.InvitationView("bob", end), "the invitation outlasts its hold")
	require.NoError(t, table.Join(person("eve"), NoSeat, end))
}

func TestAHoldMovesWhenItsSeatIsChosen(t *testing.T) {
	table := tableOf(t, "ann", "bot")
	invite(t, table, "bob")
	require.NoError(t, table.Join(person("cat"), south, noon))
	invite(t, table, "dan")
	require.Equal(t, []string{"bob SEAT_WEST HOLD_STATE_INVITED", "dan SEAT_UNSPECIFIED HOLD_STATE_INVITED"}, holdsOf(table))
	require.Equal(t, 1, table.HeldCount())
}

func TestTheHostAndWhoeverHasTheCodeMayFillAHeldSeat(t *testing.T) {
	public, private := tableOf(t, "ann", "bot", "bot"), privately(tableOf(t, "ann", "bot", "bot"))
	invite(t, public, "bob")
	invite(t, private, "bob")
	require.NoError(t, public.AddBot("ann", easy, NoSeat, noon))
	require.NoError(t, private.Join(person("cat"), NoSeat, noon))
	require.Empty(t, holdsOf(private))
}

func TestDecliningFreesTheSeatAndIsShown(t *testing.T) {
	table := tableOf(t, "ann", "bot", "bot")
	invite(t, table, "bob")
	table.Decline("bob", noon)
	require.Equal(t, []string{"bob SEAT_WEST HOLD_STATE_DECLINED"}, holdsOf(table))
	require.Zero(t, table.HeldCount())

	invite(t, table, "bob")
	late := noon.Add(5 * time.Minute)
	table.Lapse(late)
	table.Decline("bob", late)
	require.Equal(t, []string{"bob SEAT_WEST HOLD_STATE_DECLINED"}, holdsOf(table), "also after the hold has lapsed")
	table.Lapse(late.Add(2 * time.Minute))
	require.Empty(t, table.SeatHolds)
}

func TestDeclinedHoldsAreBounded(t *testing.T) {
	table := tableOf(t, "ann")
	for i := range 3 * MaxInvitations {
		invite(t, table, strconv.Itoa(i))
		table.Decline(strconv.Itoa(i), noon)
	}
	require.Len(t, table.SeatHolds, MaxInvitations)
}

func TestInvitingABlockerLooksLikeInvitingSomebodyWhoDoesNotAnswer(t *testing.T) {
	observe := func(relations *clusterv1.GetRelationsResponse) (seen []string) {
		table := tableOf(t, "ann", "cat", "bob")
		require.NoError(t, table.Remove("ann", south, ""))
		see := func(err error) {
			seen = append(seen, fmt.Sprint(err, table.View("ann"), table.View(""), table.Listed()))
		}
		see(table.Invite(person("cat"), person("bob"), relations, noon))
		see(table.Invite(person("ann"), person("bob"), relations, noon))
		see(table.Invite(person("cat"), person("bob"), relations, noon))
		for minute := range 12 {
			for i := range MaxInvitations {
				see(table.Invite(person("ann"), person(strconv.Itoa(i)), relations, noon.Add(time.Duration(minute)*time.Minute)))
			}
		}
		see(table.Invite(person("ann"), person("bob"), relations, noon.Add(12*time.Minute)))
		return seen
	}
	require.Equal(t, observe(nil), observe(&clusterv1.GetRelationsResponse{BlockerIds: []string{"bob"}}))
}

func TestARematchDoesNotWaitForThoseWhoDeclineOrSitElsewhere(t *testing.T) {
	old, next := tableOf(t, "ann", "bob", "cat", "dan"), tableOf(t)
	old.Finish(nil)
	old.OfferRematch(next, person("ann"), []string{"dan"}, noon)
	require.NoError(t, next.JoinRematch(person("ann"), north, noon))
	require.Equal(t, []string{"bob", "cat"}, next.Awaited(), "Ann blocks Dan")

	next.Decline("bob", noon)
	next.StopAwaiting(func(id string) bool { return id == "cat" }, noon)
	require.Equal(t, []string{"bob SEAT_EAST HOLD_STATE_DECLINED", "cat SEAT_SOUTH HOLD_STATE_DECLINED"}, holdsOf(next))
	require.Zero(t, next.HeldCount())
	require.Empty(t, next.Awaited())
	invite(t, next, "cat")
	require.Equal(t, 1, next.HeldCount())
}

func TestTheFirstReleaseCanServeATableWithHolds(t *testing.T) {
	table := tableOf(t, "ann")
	invite(t, table, "bob")
	require.EqualValues(t, 1, format.Of(table.LobbyTable))

	// It seats a guest without dropping the hold, and offers a rematch without making one.
	table.Players, table.Invitations = tableOf(t, "ann", "bob").Players, []*storedv1.TableInvitation{{UserId: "cat", RematchOf: "old"}}
	require.Empty(t, holdsOf(table))
	require.Equal(t, 1, table.HeldCount())
}
