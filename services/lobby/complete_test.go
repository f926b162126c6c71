package lobby_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

func TestSearchersCompleteAWaitingTable(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, bob, cat := s.three()
		dan, eve := s.register("dan"), s.register("eve")
		id := bob.join(ann.open(nil).Id, "").Id
		screen := ann.watch(nil)
		bob.block(eve)
		time.Sleep(30 * time.Second)

		blocked, first, second := eve.search(nil), cat.search(nil), dan.search(nil)
		time.Sleep(5 * time.Second)
		require.Len(t, ann.table(id).Players, 2, "Bob is offline")

		ann.befriend(bob)
		bob.watch(nil)
		time.Sleep(5 * time.Second)
		require.Len(t, ann.table(id).Players, 2, "they are friends")

		ann.ok(ann.Account.RemoveFriend(t.Context(), &accountv1.RemoveFriendRequest{UserId: bob.ID}))
		for _, search := range []*search{first, second} {
			table, err := search.table()
			require.NoError(t, err)
			require.Equal(t, id, table.Id)
			require.True(t, table.Rated)
		}
		screen.until(func() bool { return screen.OwnTable.Table.State == playing })
		require.NotNil(t, blocked.next(t))
	})
}

func TestFourSearchersComeBeforeAWaitingTable(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, bob, cat := s.three()
		people := []person{s.register("dan"), s.register("eve"), s.register("fay"), s.register("gus")}
		id := cat.join(bob.join(ann.open(nil).Id, "").Id, "").Id
		time.Sleep(5*time.Second + 100*time.Millisecond) // between two rounds
		var last *search
		for _, p := range people {
			last = p.search(nil)
		}
		ann.ok(last.table())
		require.Len(t, ann.table(id).Players, 3)
	})
}

func TestAWaitingTableIsNoWayRoundAPenalty(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, bob, cat := s.three()
		dan := s.register("dan")
		for range 2 {
			// Ann forfeits. Bob leaves last, which is no walkout.
			id := sitAndDeal(nil, ann, bob)
			ann.ok(ann.leave(id))
			bob.ok(bob.leave(id))
		}
		ann.watch(nil)
		id, opened := ann.open(nil).Id, time.Now()
		search := bob.search(nil)
		require.Nil(t, search.last.GetProgress().Penalty)
		cat.search(nil)
		dan.search(nil)
		table, err := search.table()
		require.NoError(t, err)
		require.Equal(t, id, table.Id)
		require.WithinRange(t, time.Now(), opened.Add(30*time.Second), opened.Add(35*time.Second))
	})
}

func TestASearchNamesTheFriendsWhoAreSearchingToo(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, bob, cat := s.three()
		ann.befriend(bob)
		cat.search(nil)
		first := ann.search(nil)
		require.Empty(t, first.last.GetProgress().Friends)
		second := bob.search(nil)
		require.Equal(t, []string{"ann"}, names(second.last.GetProgress().Friends))
		require.Equal(t, []string{"bob"}, names(first.next(t).Friends))
		second.hangUp()
		require.Empty(t, first.next(t).Friends)
	})
}
