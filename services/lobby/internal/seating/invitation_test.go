package seating

import (
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
)

func TestAnInvitationLapses(t *testing.T) {
	table := tableOf(t, "ann")
	require.NoError(t, table.Invite(person("ann"), person("bob"), nil, noon))
	end := noon.Add(10 * time.Minute)
	require.NotNil(t, table.InvitationView("bob", end.Add(-time.Millisecond)))
	require.Nil(t, table.InvitationView("bob", end))
	require.Nil(t, table.InvitationView("cat", noon))

	table.Lapse(end)
	require.Nil(t, table.Invitation("bob"))
}

func TestInvitationsFollowFriendshipsAndBlocks(t *testing.T) {
	table, ann := tableOf(t, "ann"), person("ann")
	relations := &clusterv1.GetRelationsResponse{FriendIds: []string{"friend"}, BlockedIds: []string{"blocked"}, BlockerIds: []string{"blocker"}}
	for _, id := range []string{"friend", "stranger", "blocker"} {
		require.NoError(t, table.Invite(ann, person(id), relations, noon))
	}
	requireRefusal(t, refusal.CannotInvite, table.Invite(ann, person("blocked"), relations, noon))
	require.False(t, table.Invitation("friend").Challenge)
	require.True(t, table.Invitation("stranger").Challenge)
	require.Nil(t, table.Invitation("blocker"))
}

func TestAFullListOfInvitationsCanStillBeRenewed(t *testing.T) {
	table, ann := tableOf(t, "ann"), person("ann")
	for i := range MaxInvitations {
		require.NoError(t, table.Invite(ann, person(strconv.Itoa(i)), nil, noon))
	}
	requireRefusal(t, refusal.CannotInvite, table.Invite(ann, person("bob"), nil, noon))
	require.NoError(t, table.Invite(ann, person("0"), nil, noon))
}

func TestARematchKeepsSeatsForTwoMinutes(t *testing.T) {
	old, next := tableOf(t, "ann", "bob", "bot", "cat"), tableOf(t)
	requireRefusal(t, refusal.GameNotOver, old.CheckRematch(old.Id, "ann"))
	old.Finish(nil)
	requireRefusal(t, refusal.NotSeated, old.CheckRematch(old.Id, "dan"))

	old.OfferRematch(next, person("cat"), nil, noon)
	require.NoError(t, next.JoinRematch(person("cat"), old.SeatOf("cat"), noon))
	require.Equal(t, west, next.SeatOf("cat"))
	require.NoError(t, next.Invite(person("cat"), person("ann"), nil, noon))
	require.True(t, next.KeepsSeatFor("ann"), "an invitation does not replace a kept seat")

	next.Lapse(noon.Add(2*time.Minute - time.Millisecond))
	require.False(t, next.Listed())
	requireRefusal(t, refusal.TableFull, next.Join(person("dan"), NoSeat, noon))
	next.Lapse(noon.Add(2 * time.Minute))
	require.True(t, next.Listed())
	require.NoError(t, next.Join(person("dan"), north, noon))
	require.NoError(t, next.JoinRematch(person("ann"), old.SeatOf("ann"), noon))
	require.Equal(t, east, next.SeatOf("ann"), "her old seat is taken")
}

func TestARematchInvitesNoLeaver(t *testing.T) {
	old, next := tableOf(t, "ann", "bob", "bot", "bot"), tableOf(t)
	old.Adopt(&clusterv1.GameStatus{Players: old.Players, LeftIds: []string{"bob"}, Ended: true}, nil)
	old.OfferRematch(next, person("ann"), nil, noon)
	require.False(t, next.KeepsSeatFor("bob"))
	requireRefusal(t, refusal.NotSeated, old.CheckRematch(old.Id, "bob"))
}
