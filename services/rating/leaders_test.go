package rating_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

// board returns each line's rank and name, read one a page, and checks the viewer's own line on each page.
func (c *club) board(viewer int, friends bool) (lines []string) {
	c.t.Helper()
	var ownRank int32
	var toldRanks []int32
	for req := (&ratingv1.ListLeadersRequest{PageSize: 1, Friends: friends}); ; {
		page, err := c.ListLeaders(c.as[viewer], req)
		require.NoError(c.t, err)
		toldRanks = append(toldRanks, page.GetOwn().GetRank())
		for _, leader := range page.GetLeaders() {
			lines = append(lines, fmt.Sprint(leader.GetRank(), " ", leader.GetName()))
			if leader.GetUserId() == c.ids[viewer] {
				ownRank = leader.GetRank()
			}
		}
		if req.PageToken = page.GetNextPageToken(); req.GetPageToken() == "" {
			require.Equal(c.t, []int32{ownRank}, slices.Compact(toldRanks))
			return lines
		}
	}
}

func TestASmallServerHasABoardAtOnce(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		c := join(t, server, 4)
		require.Empty(t, c.board(0, false))
		result := rated(c.ids...)
		result.Standings[2].Place = 2
		c.record(result)
		require.ElementsMatch(t, []string{"1 member0", "2 member1", "2 member2", "4 member3"}, c.board(3, false))
		for member, rank := range []int32{1, 2, 2, 4} {
			require.Equal(t, rank, c.rating(member).GetRank())
		}

		_, err := c.operator.SetBan(t.Context(), &clusterv1.SetBanRequest{User: "member0", Banned: true})
		require.NoError(t, err)
		require.ElementsMatch(t, []string{"1 member1", "1 member2", "3 member3"}, c.board(3, false))
		require.Zero(t, c.profile(3, 0).GetRank())

		_, err = c.operator.SetBan(t.Context(), &clusterv1.SetBanRequest{User: "member0"})
		require.NoError(t, err)
		require.Eventually(t, func() bool { return c.profile(3, 0).GetRank() == 1 }, apptest.Patience, 50*time.Millisecond)
	})
}

func TestTheBoardAsksForGamesOpponentsAndActivity(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		const regular, novice, clique, absent = 0, 1, 2, 3
		c := join(t, server, 4)
		same := strangers(c.ids[clique])
		for i := range 3 {
			c.record(ago(rated(strangers(c.ids[regular])...), time.Duration(6+i)*24*time.Hour))
			c.record(rated(same...))
			c.record(ago(rated(strangers(c.ids[absent])...), 8*24*time.Hour))
		}
		c.record(rated(strangers(c.ids[novice])...))
		c.record(rated(strangers(c.ids[novice])...))
		require.Equal(t, []string{"1 member0"}, c.board(clique, false))

		c.record(rated(c.ids[clique], same[1], same[2], ids.New()))
		require.NotZero(t, c.rating(clique).GetRank(), "a fourth opponent")
		page, err := c.ListLeaders(c.as[novice], &ratingv1.ListLeadersRequest{})
		require.NoError(t, err)
		needs := page.GetRequirements()
		require.Equal(t, []int32{3, 4, 7}, []int32{needs.GetGames(), needs.GetOpponents(), needs.GetActiveDays()})
	}, "--leaderboard-games=3", "--leaderboard-opponents=4", "--leaderboard-days=7")
}

func TestTheBoardAmongFriends(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		c := join(t, server, 5)
		c.record(ago(rated(c.ids[:4]...), 400*24*time.Hour))
		// Member 0 never answers, and member 4 has never played.
		for _, ask := range [][2]int{{2, 0}, {2, 1}, {1, 2}, {2, 3}, {3, 2}, {2, 4}, {4, 2}} {
			_, err := c.accounts.AddFriend(c.as[ask[0]], &accountv1.AddFriendRequest{UserId: c.ids[ask[1]]})
			require.NoError(t, err)
		}
		require.Equal(t, []string{"1 member1", "2 member2", "3 member3"}, c.board(2, true))
		require.Equal(t, []string{"1 member2"}, c.board(4, true))
		require.Empty(t, c.board(2, false))
	})
}
