package rating_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/proto"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

// What openskill gives a newcomer who beats three others, alone or sharing first place.
const soleWinner, sharedWinner = 1581.934676, 1554.623117

func TestAResultCountsOnceAndTheFirstStands(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		c := join(t, server, 4)
		require.True(t, proto.Equal(&ratingv1.Rating{Value: 1500, Deviation: 150}, c.rating(0).GetRating()))

		result := rated(c.ids...)
		result.Standings[1].Place = 1
		var repeats errgroup.Group
		for range 8 {
			repeats.Go(func() error { return c.send(result) })
		}
		require.NoError(t, repeats.Wait())
		rival := rated(c.ids[3], c.ids[2], c.ids[1], c.ids[0])
		rival.TableId = result.GetTableId()
		c.record(rival)

		changes := c.game(0, result.GetTableId()).GetRatingChanges()
		for member, want := range []float64{sharedWinner, sharedWinner, 1472.688441, 1418.065324} {
			profile := c.profile(0, member)
			require.InDelta(t, want, profile.GetRating().GetValue(), 1e-6)
			require.InDelta(t, 142.433270, profile.GetRating().GetDeviation(), 1e-6)
			require.EqualValues(t, 1, profile.GetRating().GetGames())
			require.EqualValues(t, 1, profile.GetStats().GetGames())
			require.InDelta(t, 1500, changes[member].GetBefore().GetValue(), 0)
			require.True(t, proto.Equal(profile.GetRating(), changes[member].GetAfter()))
		}
	})
}

func TestGamesThatSharePlayersCountOneAfterTheOther(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		c, random := join(t, server, 6), rand.New(rand.NewPCG(1, 2))
		var results []*clusterv1.GameResult
		var all errgroup.Group
		for range 24 {
			seats := random.Perm(6)
			result := rated(c.ids[seats[0]], c.ids[seats[1]], c.ids[seats[2]], c.ids[seats[3]])
			results = append(results, result)
			all.Go(func() error { return c.send(result) })
		}
		require.NoError(t, all.Wait())

		changes := map[string][]*ratingv1.RatingChange{}
		for _, result := range results {
			for seat, change := range c.game(0, result.GetTableId()).GetRatingChanges() {
				id := result.GetPlayers()[seat].GetUserId()
				changes[id] = append(changes[id], change)
			}
		}
		for member, id := range c.ids {
			slices.SortFunc(changes[id], func(a, b *ratingv1.RatingChange) int { return int(a.GetAfter().GetGames() - b.GetAfter().GetGames()) })
			last := &ratingv1.Rating{Value: 1500, Deviation: 150}
			for _, change := range changes[id] {
				require.True(t, proto.Equal(last, change.GetBefore()), "each game starts from the rating that another left")
				last = change.GetAfter()
			}
			require.True(t, proto.Equal(last, c.rating(member).GetRating()))
		}
	})
}

func TestBotsMoveOnlyThePracticeRating(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		c := join(t, server, 3)
		gain := func(member int, level gamev1.BotLevel, place int32) float64 {
			changes := c.game(0, c.record(practice(c.ids[member], level, place))).GetRatingChanges()
			require.Len(t, changes, 1)
			require.Equal(t, gamev1.Seat_SEAT_SOUTH, changes[0].GetSeat())
			return changes[0].GetAfter().GetValue() - changes[0].GetBefore().GetValue()
		}
		require.IsIncreasing(t, []float64{
			gain(2, gamev1.BotLevel_BOT_LEVEL_MEDIUM, 4), 0,
			gain(0, gamev1.BotLevel_BOT_LEVEL_EASY, 1), gain(1, gamev1.BotLevel_BOT_LEVEL_EXPERT, 1),
		})
		for range 104 {
			c.record(practice(c.ids[0], gamev1.BotLevel_BOT_LEVEL_EASY, 1))
		}
		profile := c.profile(0, 0)
		require.True(t, proto.Equal(&ratingv1.Rating{Value: 1500, Deviation: 150}, profile.GetRating()))
		require.Zero(t, profile.GetRank())
		require.Empty(t, profile.GetHistory())
		require.EqualValues(t, 105, profile.GetPracticeRating().GetGames())
		require.Len(t, profile.GetPracticeHistory(), 100)
		require.InDelta(t, profile.GetPracticeRating().GetValue(), profile.GetPracticeHistory()[99].GetValue(), 0)
	})
}

func TestMeetingAgainCountsForLessAndRecovers(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		const year = 365 * 24 * time.Hour
		c := join(t, server, 3)
		// Each wins twice: one against the same three at once, one a year apart, and one against six people.
		farm, yearly := strangers(c.ids[0]), strangers(c.ids[1])
		c.record(rated(farm...))
		c.record(ago(rated(yearly...), year))
		first := strangers(c.ids[2])
		c.record(rated(first...))
		require.InDelta(t, soleWinner, c.rating(0).GetRating().GetValue(), 1e-6, "a first meeting is not damped")
		second := strangers(ids.New())
		c.record(rated(second...))

		c.record(rated(farm...))
		c.record(rated(yearly...))
		c.record(rated(append([]string{c.ids[2]}, second[1:]...)...))
		gain := func(member int) float64 { return c.rating(member).GetRating().GetValue() - soleWinner }
		require.InDelta(t, gain(2), gain(1), 1e-6)
		require.InDelta(t, 0.9*gain(2), gain(0), 0.01)

		var gains []float64
		for range 30 {
			before := gain(0)
			c.record(rated(farm...))
			gains = append(gains, gain(0)-before)
		}
		require.IsDecreasing(t, gains)
		require.Less(t, gains[29], 1.0)
	})
}

func TestAResultThatCannotBeTakenIsRefused(t *testing.T) {
	t.Parallel()
	c := join(t, apptest.Start(t), 1)
	type result = *clusterv1.GameResult
	for name, spoil := range map[string]func(result){
		"empty":             func(r result) { r.Reset() },
		"table id":          func(r result) { r.TableId = "a\x00b" },
		"three players":     func(r result) { r.Players = r.Players[:3] },
		"no standings":      func(r result) { r.Standings = nil },
		"seats":             func(r result) { slices.Reverse(r.Standings) },
		"nobody":            func(r result) { r.Players[1].UserId = "" },
		"person and bot":    func(r result) { r.Players[1].BotLevel = gamev1.BotLevel_BOT_LEVEL_EASY },
		"two seats":         func(r result) { r.Players[3].UserId = r.Players[0].UserId },
		"place":             func(r result) { r.Standings[0].Place = 0 },
		"no reason":         func(r result) { r.Reason, r.Rated = 0, false },
		"no end":            func(r result) { r.EndTime = nil },
		"rated, abandoned":  func(r result) { r.Reason = gamev1.EndReason_END_REASON_ABANDONED },
		"rated, with a bot": func(r result) { r.Players[1].UserId, r.Players[1].BotLevel = "", gamev1.BotLevel_BOT_LEVEL_EASY },
		"three shares":      func(r result) { r.Shares = []float64{1, 1, 1} },
		"a share over one":  func(r result) { r.Shares = []float64{1, 1, 1, 2} },
		"nobody replaced":   func(r result) { r.Rated, r.Substitutions = false, []*gamev1.Substitution{{Player: r.Players[0]}} },
		"practice for four": func(r result) { r.Practice = true },
	} {
		t.Run(name, func(t *testing.T) {
			spoilt := rated(strangers(c.ids[0])...)
			spoil(spoilt)
			apptest.Refused(t, c.send(spoilt), refusal.BadRequest)
		})
	}
	require.Zero(t, c.profile(0, 0).GetStats().GetGames())
}

func TestOtherRolesLookUpRatings(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		c, winner, newcomer := join(t, server, 0), ids.New(), ids.New()
		c.record(rated(strangers(winner)...))
		found, err := c.cluster.GetRatings(t.Context(), &clusterv1.GetRatingsRequest{UserIds: []string{winner, newcomer, "\x00"}})
		require.NoError(t, err)
		require.Len(t, found.GetRatings(), 3)
		require.InDelta(t, soleWinner, found.GetRatings()[winner].GetValue(), 1e-6)
		require.True(t, proto.Equal(&clusterv1.Rating{Value: 1500, Deviation: 150}, found.GetRatings()[newcomer]))

		_, err = c.cluster.GetRatings(t.Context(), &clusterv1.GetRatingsRequest{})
		require.NoError(t, err)
		_, err = c.cluster.GetRatings(t.Context(), &clusterv1.GetRatingsRequest{UserIds: make([]string, 501)})
		apptest.Refused(t, err, refusal.BadRequest)
	})
}
