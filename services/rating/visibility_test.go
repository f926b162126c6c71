package rating_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

// daily returns the result of a user's game of the deal so many days from now.
func daily(userID string, days int) *clusterv1.GameResult {
	result := practice(userID, gamev1.BotLevel_BOT_LEVEL_EXPERT, 1)
	result.Practice, result.Occasion = false, &gamev1.Occasion{DailyDate: time.Now().UTC().AddDate(0, 0, days).Format(time.DateOnly)}
	return result
}

func TestADailyGameOpensWithOnesOwnOrAtTheEndOfItsDay(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		const player, other = 0, 1
		const unfinishedDay = 1 // tomorrow, which midnight cannot end during the test
		c := join(t, server, 2)
		past, sealed := c.record(daily(c.ids[player], -1)), c.record(daily(c.ids[player], unfinishedDay))
		c.record(daily(c.ids[other], -2))
		ask := func(tableID string) (member, visitor error) {
			_, member = c.GetGame(c.as[other], &ratingv1.GetGameRequest{TableId: tableID})
			_, visitor = c.GetGame(t.Context(), &ratingv1.GetGameRequest{TableId: tableID})
			return member, visitor
		}

		member, visitor := ask(past)
		require.NoError(t, member)
		require.NoError(t, visitor)
		member, visitor = ask(sealed)
		apptest.Refused(t, member, refusal.NoSuchGame)
		apptest.Refused(t, visitor, refusal.BadToken)
		require.Equal(t, []string{past}, c.history(other, player))
		require.Len(t, c.history(player, player), 2)
		require.NotEmpty(t, c.game(player, sealed).GetOccasion().GetDailyDate())
		require.Zero(t, c.profile(other, player).GetStats().GetHands()+c.profile(other, player).GetStats().GetGames())

		givenUp := daily(c.ids[other], unfinishedDay)
		givenUp.Reason = gamev1.EndReason_END_REASON_ABANDONED
		c.record(givenUp)
		member, visitor = ask(sealed)
		require.NoError(t, member)
		apptest.Refused(t, visitor, refusal.BadToken)
		require.ElementsMatch(t, []string{past, sealed}, c.history(other, player))
		latest, err := c.ListLatestGames(c.as[other], &ratingv1.ListLatestGamesRequest{})
		require.NoError(t, err)
		require.Empty(t, latest.GetGames())

		undated := daily(c.ids[player], 0)
		undated.Occasion.DailyDate = "31/01/2027"
		apptest.Refused(t, c.send(undated), refusal.BadRequest)
	})
}
