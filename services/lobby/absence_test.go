package lobby_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

func TestAKilledReplicaLeavesNoGhost(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, survivor *simulation) {
		doomed := survivor.addLobby()
		ann, bob, cat := survivor.register("ann"), doomed.register("bob"), doomed.register("cat")
		screen := ann.watch(nil)
		kept := ann.open(nil).Id
		bob.watch(nil)
		bob.open(nil)
		require.NoError(t, cat.search(nil).err)
		screen.until(func() bool { return screen.People.Count == 2 && screen.Tables.WaitingCount == 2 })
		untilMetric(t, survivor, "corazones_match_queue 1")

		doomed.kill()
		killed := time.Now()
		untilMetric(t, survivor, "corazones_match_queue 0")
		require.Less(t, time.Since(killed), 15*time.Second)
		screen.until(func() bool { return screen.People.Count == 1 })
		require.Less(t, time.Since(killed), 27*time.Second)
		screen.until(func() bool { return screen.Tables.WaitingCount == 1 })
		require.WithinRange(t, time.Now(), killed.Add(3*time.Minute), killed.Add(3*time.Minute+30*time.Second))
		untilMetric(t, survivor, "corazones_players_online 1")
		refused(t, refusal.NoSuchTable)(survivor.connect(bob.Player).get("", ""))
		require.Equal(t, kept, ann.table("").Id, "an open stream keeps an older seat")
	})
}

func TestATableStreamKeepsAWaitingSeat(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, bob, cat := s.register("ann"), s.register("bob"), s.register("cat")
		id := ann.open(nil).Id
		bob.join(id, "")
		ctx, hangUp := context.WithCancel(t.Context())
		defer hangUp()
		ann.ok(ann.Table.WatchTable(ctx, &tablev1.WatchTableRequest{TableId: id}))

		time.Sleep(3 * time.Minute)
		require.Equal(t, []string{"ann", "bob"}, names(cat.table(id).Players))
		time.Sleep(time.Minute)
		require.Equal(t, []string{"ann"}, names(cat.table(id).Players), "the absent player loses their seat")

		hangUp()
		time.Sleep(3 * time.Minute)
		require.Equal(t, []string{"ann"}, names(cat.table(id).Players))
		time.Sleep(30 * time.Second)
		refused(t, refusal.NoSuchTable)(cat.get(id, ""))
	})
}

func TestAnOutageCostsNobodyTheirSeat(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann := s.register("ann")
		id := ann.open(nil).Id
		s.kill()
		time.Sleep(5 * time.Minute)
		s.killed.Store(false)

		time.Sleep(20 * time.Second) // in which the table is checked, and her client has yet to come back
		ann.watch(nil)
		time.Sleep(time.Minute)
		require.Equal(t, id, ann.table("").Id)
	})
}

func TestAFriendShowsAsOfflineWithin45Seconds(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, bob := s.register("ann"), s.addLobby().register("bob")
		ann.befriend(bob)
		there := bob.watch(nil)
		time.Sleep(time.Minute)
		screen := ann.watch(nil)
		require.True(t, screen.Friends.Friends[0].Online, "an open stream is reported again")

		there.hangUp()
		left := time.Now()
		screen.until(func() bool { return !screen.Friends.Friends[0].Online && screen.People.Count == 1 })
		require.LessOrEqual(t, time.Since(left), 45*time.Second)
	})
}

func TestATabOnAnotherReplicaKeepsAPersonInTheRoom(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, bob := s.register("ann"), s.register("bob")
		other := s.addLobby()
		time.Sleep(time.Second) // past the replicas' first renewals
		here, there := bob.watch(nil), other.connect(bob.Player).watch(nil)
		peopleSoonAfter := func(hangUp func()) []string {
			hangUp()
			time.Sleep(time.Second) // too soon for a renewal or an expiry to put the room right
			return names(ann.watch(nil).People.People)
		}
		require.Equal(t, []string{"ann", "bob"}, peopleSoonAfter(here.hangUp))
		require.Equal(t, []string{"ann"}, peopleSoonAfter(there.hangUp))
	})
}
