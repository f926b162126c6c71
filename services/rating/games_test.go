package rating_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"

	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

// history returns the table ids of a member's games as a viewer is shown them, read three at a time.
func (c *club) history(viewer, member int) (tableIDs []string) {
	c.t.Helper()
	for req := (&ratingv1.ListGamesRequest{UserId: c.ids[member], PageSize: 3}); ; {
		page, err := c.ListGames(c.as[viewer], req)
		require.NoError(c.t, err)
		for _, game := range page.GetGames() {
			require.Empty(c.t, game.GetHands())
			tableIDs = append(tableIDs, game.GetTableId())
		}
		if req.PageToken = page.GetNextPageToken(); req.GetPageToken() == "" {
			return tableIDs
		}
	}
}

func TestAnUnfinishedGameIsKeptWholeAndCountsForNothing(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		c := join(t, server, 1)
		cancelled := practice(c.ids[0], gamev1.BotLevel_BOT_LEVEL_EASY, 1)
		cancelled.Practice, cancelled.Reason = false, gamev1.EndReason_END_REASON_CANCELLED
		require.Empty(t, c.game(0, c.record(cancelled)).GetHands())

		r := proto.CloneOf(cancelled)
		r.TableId, r.Reason, r.Rules = ids.New(), gamev1.EndReason_END_REASON_ABANDONED, &gamev1.Rules{NoPassing: true}
		r.Seed, r.Commitment, r.Cuts = []byte("seed"), []byte("commitment"), [][]byte{{}, {}, {0, 1}, {}}
		r.Hands = []*gamev1.HandRecord{{HandNumber: 1, Plays: []*gamev1.Play{
			{Seat: gamev1.Seat_SEAT_EAST, Card: &gamev1.Card{Rank: gamev1.Rank_RANK_TWO, Suit: gamev1.Suit_SUIT_CLUBS}, ByBot: true},
		}}}
		game := c.game(0, c.record(r))
		r.Players[2].Name = "member0"
		require.True(t, proto.Equal(&ratingv1.Game{
			TableId: r.TableId, Players: r.Players, Rules: r.Rules, Standings: r.Standings, Reason: r.Reason,
			Seed: r.Seed, Commitment: r.Commitment, Cuts: r.Cuts, Hands: r.Hands, StartTime: r.StartTime, EndTime: r.EndTime,
		}, game), "%v", game)

		require.Len(t, c.history(0, 0), 2)
		require.Zero(t, c.profile(0, 0).GetStats().GetGames())
		require.Zero(t, c.rating(0).GetPracticeRating().GetGames())
	})
}

func TestHistoryPagesLatestFirst(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		c := join(t, server, 1)
		want := make([]string, 5)
		for _, hours := range []int{3, 0, 4, 1, 2} {
			want[hours] = c.record(ago(rated(strangers(c.ids[0])...), time.Duration(hours)*time.Hour))
		}
		// Games that end in the same millisecond straddle a page.
		tied := ago(rated(strangers(c.ids[0])...), 9*time.Hour)
		for range 4 {
			tied.TableId = ids.New()
			want = append(want, c.record(tied))
		}
		history := c.history(0, 0)
		require.Equal(t, want[:5], history[:5])
		require.ElementsMatch(t, want, history)

		own, err := c.ListGames(c.as[0], &ratingv1.ListGamesRequest{})
		require.NoError(t, err)
		require.Len(t, own.GetGames(), len(want))
		require.Equal(t, "member0", own.GetGames()[0].GetPlayers()[0].GetName())
	})
}

func TestAPrivateGameExistsOnlyForItsPlayers(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		const host, guest, outsider = 0, 1, 2
		c := join(t, server, 3)
		result := rated(c.ids[host], c.ids[guest], ids.New(), ids.New())
		result.Private = true
		public, private := c.record(ago(rated(strangers(c.ids[host])...), time.Hour)), c.record(result)
		c.record(rated(strangers(c.ids[outsider])...))

		require.True(t, c.game(guest, private).GetPrivate())
		require.Equal(t, []string{private, public}, c.history(guest, host))
		require.Equal(t, private, c.profile(guest, host).GetHistory()[1].GetTableId())

		_, hidden := c.GetGame(c.as[outsider], &ratingv1.GetGameRequest{TableId: private})
		_, unknown := c.GetGame(c.as[outsider], &ratingv1.GetGameRequest{TableId: ids.New()})
		apptest.Refused(t, hidden, refusal.NoSuchGame)
		require.EqualError(t, hidden, unknown.Error())
		require.Equal(t, []string{public}, c.history(outsider, host))
		require.Empty(t, c.history(outsider, guest))
		points := c.profile(outsider, host).GetHistory()
		require.Equal(t, []string{public, ""}, []string{points[0].GetTableId(), points[1].GetTableId()})
	})
}

func TestADeletedAccountsGamesStayWithoutIt(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		c := join(t, server, 2)
		result := rated(c.ids[0], c.ids[1], ids.New(), ids.New())
		result.Players[0].Name = "member0"
		c.record(result)
		_, err := c.accounts.DeleteAccount(c.as[0], &accountv1.DeleteAccountRequest{Password: password})
		require.NoError(t, err)

		listed, err := c.ListGames(c.as[1], &ratingv1.ListGamesRequest{})
		require.NoError(t, err)
		for _, game := range []*ratingv1.Game{c.game(1, result.GetTableId()), listed.GetGames()[0]} {
			require.True(t, proto.Equal(&gamev1.Player{Seat: gamev1.Seat_SEAT_NORTH}, game.GetPlayers()[0]))
			require.Equal(t, "member1", game.GetPlayers()[1].GetName())
		}
		require.Equal(t, []string{"1 member1"}, c.board(1, false))
		require.EqualValues(t, 1, c.rating(1).GetRank())

		for _, id := range []string{c.ids[0], ids.New(), "member1", "a\x00b"} {
			_, err = c.GetRating(c.as[1], &ratingv1.GetRatingRequest{UserId: id})
			apptest.Refused(t, err, refusal.NoSuchUser)
			_, err = c.GetProfile(c.as[1], &ratingv1.GetProfileRequest{UserId: id})
			apptest.Refused(t, err, refusal.NoSuchUser)
			_, err = c.ListGames(c.as[1], &ratingv1.ListGamesRequest{UserId: id})
			apptest.Refused(t, err, refusal.NoSuchUser)
		}
	})
}

func TestAProfileAddsUpFinishedGames(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		c := join(t, server, 1)
		hands := []*gamev1.HandRecord{{MoonShooter: gamev1.Seat_SEAT_NORTH}, {MoonShooter: gamev1.Seat_SEAT_EAST}, {}, {}}
		won, forfeited, friendly := rated(strangers(c.ids[0])...), rated(strangers(c.ids[0])...), rated(ids.New(), ids.New(), c.ids[0], ids.New())
		won.Hands, forfeited.Hands, friendly.Hands = hands, hands, hands
		forfeited.Standings[0].Forfeited, forfeited.Standings[0].Place = true, 4
		friendly.Rated = false
		played := []string{c.record(won), c.record(forfeited)}
		c.record(friendly)

		profile := c.profile(0, 0)
		require.Equal(t, "member0", profile.GetName())
		require.True(t, proto.Equal(&ratingv1.Stats{Games: 2, Wins: 1, Forfeits: 1, Moons: 1, Hands: 4, PointsPerHand: 10. / 4},
			profile.GetRatedStats()), "%v", profile.GetRatedStats())
		require.True(t, proto.Equal(&ratingv1.Stats{Games: 3, Wins: 1, Forfeits: 1, Moons: 1, Hands: 8, PointsPerHand: (10. + 38) / 8},
			profile.GetStats()), "%v", profile.GetStats())
		require.True(t, slices.EqualFunc(profile.GetHistory(), played, func(point *ratingv1.RatingPoint, tableID string) bool {
			return point.GetTableId() == tableID && point.GetValue() == c.game(0, tableID).GetRatingChanges()[0].GetAfter().GetValue()
		}))
		require.Less(t, profile.GetRating().GetValue(), soleWinner)
	})
}

func TestBadRequestsAreRefused(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		c := join(t, server, 1)
		_, err := c.ListLeaders(t.Context(), &ratingv1.ListLeadersRequest{})
		apptest.Refused(t, err, refusal.BadToken)
		for _, id := range []string{"", "a\x00b", "' OR 1=1"} {
			_, err = c.GetGame(c.as[0], &ratingv1.GetGameRequest{TableId: id})
			apptest.Refused(t, err, refusal.NoSuchGame)
		}
		_, err = c.ListGames(c.as[0], &ratingv1.ListGamesRequest{PageToken: "!"})
		apptest.Refused(t, err, refusal.BadPageToken)
		_, err = c.ListLeaders(c.as[0], &ratingv1.ListLeadersRequest{PageToken: "!"})
		apptest.Refused(t, err, refusal.BadPageToken)
		_, err = c.ListLeaders(c.as[0], &ratingv1.ListLeadersRequest{PageSize: -1})
		apptest.Refused(t, err, refusal.BadRequest)
	})
}
