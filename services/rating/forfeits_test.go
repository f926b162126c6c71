package rating_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/format"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

// fullGain is what a newcomer gains by beating three others.
const fullGain = soleWinner - 1500

// walkout returns a rated game that all but north forfeited, after so much of it.
func walkout(share float64, userIDs ...string) *clusterv1.GameResult {
	result := rated(userIDs...)
	result.Shares = []float64{1, share, share, share}
	for _, standing := range result.GetStandings()[1:] {
		standing.Place, standing.Forfeited = 2, true
	}
	return result
}

func TestAForfeitLosesInFullAndGivesOnlyItsShare(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		c := join(t, server, 4)
		c.record(walkout(0, c.ids...))
		require.Zero(t, c.rating(0).GetRating().GetGames())
		require.Empty(t, c.profile(0, 0).GetHistory())
		require.Zero(t, c.profile(0, 0).GetRatedStats().GetWins())
		require.InDelta(t, 1500-fullGain, c.rating(1).GetRating().GetValue(), 1e-6, "it loses to the other forfeits too")
		require.EqualValues(t, 1, c.profile(1, 1).GetRatedStats().GetForfeits())

		half := walkout(0.5, strangers(c.ids[0])...)
		half.Reason = gamev1.EndReason_END_REASON_CUT_SHORT
		c.record(half)
		require.InDelta(t, 1500+fullGain/2, c.rating(0).GetRating().GetValue(), 0.1)

		for _, friends := range []bool{false, true} {
			board, err := c.ListLeaders(c.as[0], &ratingv1.ListLeadersRequest{Friends: friends})
			require.NoError(t, err)
			require.Empty(t, board.GetLeaders())
		}
		c.record(rated(c.ids...))
		require.EqualValues(t, 1, c.rating(0).GetRank(), "those who once forfeited count when they have finished a game")
	})
}

func TestAWalkoverDoesNotKeepAPlayerOnTheBoard(t *testing.T) {
	t.Parallel()
	c := join(t, apptest.Start(t), 1)
	c.record(ago(rated(strangers(c.ids[0])...), 31*24*time.Hour))
	c.record(walkout(0.9, strangers(c.ids[0])...))
	require.Zero(t, c.rating(0).GetRank())
}

func TestInAGameCutShortThoseWhoStayedDoNotDuel(t *testing.T) {
	t.Parallel()
	c := join(t, apptest.Start(t), 4)
	result := rated(c.ids...)
	result.Reason, result.Shares, result.Standings[3].Forfeited = gamev1.EndReason_END_REASON_CUT_SHORT, []float64{0.6, 0.6, 0.6, 0}, true
	c.record(result)
	for member := range 3 {
		require.InDelta(t, 1500, c.rating(member).GetRating().GetValue(), 0)
		require.Zero(t, c.profile(member, member).GetStats().GetGames())
	}
	require.InDelta(t, 1500-fullGain, c.rating(3).GetRating().GetValue(), 1e-6)
}

func TestPracticeWithAHintOrAgainstAWeakenedExpert(t *testing.T) {
	t.Parallel()
	c := join(t, apptest.Start(t), 5)
	after := func(member int, level gamev1.BotLevel, place int32, change func(*clusterv1.GameResult)) *ratingv1.Game {
		result := practice(c.ids[member], level, place)
		change(result)
		return c.game(member, c.record(result))
	}
	value := func(game *ratingv1.Game) float64 { return game.GetRatingChanges()[0].GetAfter().GetValue() }
	hinted := func(result *clusterv1.GameResult) { result.Hinted = true }
	require.InDelta(t, 1500, value(after(0, gamev1.BotLevel_BOT_LEVEL_EXPERT, 1, hinted)), 0)
	require.Less(t, value(after(1, gamev1.BotLevel_BOT_LEVEL_EXPERT, 4, hinted)), 1500.0)

	medium := after(2, gamev1.BotLevel_BOT_LEVEL_MEDIUM, 1, func(*clusterv1.GameResult) {})
	weakened := after(3, gamev1.BotLevel_BOT_LEVEL_EXPERT, 1, func(result *clusterv1.GameResult) { result.Shares = []float64{0, 0, 1, 0} })
	require.InDelta(t, value(medium), value(weakened), 1e-6)
	require.Len(t, weakened.GetWeakenedSeats(), 3)
	require.Greater(t, value(after(4, gamev1.BotLevel_BOT_LEVEL_EXPERT, 1, func(*clusterv1.GameResult) {})), value(medium))
}

func TestARecordSaysWhoPlayedWhichHands(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		c := join(t, server, 2)
		result := rated(strangers(c.ids[0])...)
		north := gamev1.Seat_SEAT_NORTH
		result.Rated, result.Private = false, true
		result.Substitutions = []*gamev1.Substitution{{Player: result.Players[0], Replaced: &gamev1.Player{Seat: north, UserId: c.ids[1]}, HandNumber: 2}}
		result.Hands = []*gamev1.HandRecord{{Scores: []*gamev1.Score{{Seat: north, Points: 7}}}, {Scores: []*gamev1.Score{{Seat: north, Points: 3}}}}
		submit := func(version uint32) error {
			_, err := c.cluster.SubmitResult(t.Context(), &clusterv1.SubmitResultRequest{Version: version, Result: result})
			return err
		}
		apptest.Refused(t, submit(format.Latest+1), refusal.Unavailable)
		require.NoError(t, submit(format.Of(result)))

		require.Equal(t, "member1", c.game(1, result.GetTableId()).GetSubstitutions()[0].GetReplaced().GetName())
		require.EqualValues(t, 1, c.profile(1, 1).GetStats().GetForfeits())
		late := c.profile(0, 0).GetStats()
		require.Equal(t, []float64{1, 0, 1, 3}, []float64{float64(late.GetGames()), float64(late.GetWins()), float64(late.GetHands()), late.GetPointsPerHand()})
	})
}

func TestADeletedAccountsRatingIsErased(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		c, unknown := join(t, server, 2), ids.New()
		tableID := c.record(rated(c.ids[0], c.ids[1], unknown, ids.New()))
		_, err := c.accounts.DeleteAccount(c.as[0], &accountv1.DeleteAccountRequest{Password: password})
		require.NoError(t, err)
		require.Nil(t, c.game(1, tableID).GetRatingChanges()[0].GetAfter())

		games := func(id string) int32 {
			found, err := c.cluster.GetRatings(t.Context(), &clusterv1.GetRatingsRequest{UserIds: []string{id}})
			require.NoError(t, err)
			return found.GetRatings()[id].GetGames()
		}
		require.Eventually(t, func() bool { return games(c.ids[0]) == 0 }, apptest.Patience, 50*time.Millisecond)
		require.EqualValues(t, 1, games(c.ids[1]))
		require.EqualValues(t, 1, games(unknown), "account has never heard of this one, which is not the same")
	})
}
