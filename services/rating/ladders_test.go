package rating_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

// programs registers four, named program0 and so on.
func programs(t *testing.T, server *apptest.Server) (all []*apptest.Player, userIDs []string) {
	for i := range 4 {
		all = append(all, apptest.Program(t, server.GRPC, fmt.Sprint("program", i)))
		userIDs = append(userIDs, all[i].ID)
	}
	return all, userIDs
}

// labelled says that the players in some seats, from 0, are programs.
func labelled(result *clusterv1.GameResult, seats ...int) *clusterv1.GameResult {
	for _, seat := range seats {
		result.Players[seat].Program = true
	}
	return result
}

// ladder returns each line's rank, name and games, read one a page, and the viewer's own rank.
func ladder(t *testing.T, viewer *apptest.Player, which ratingv1.Ladder) (lines []string, own int32) {
	t.Helper()
	for req := (&ratingv1.ListLeadersRequest{PageSize: 1, Ladder: which}); ; {
		page, err := viewer.Rating.ListLeaders(t.Context(), req)
		require.NoError(t, err)
		for _, leader := range page.GetLeaders() {
			require.Equal(t, which != ratingv1.Ladder_LADDER_UNSPECIFIED, leader.GetProgram())
			lines = append(lines, fmt.Sprint(leader.GetRank(), " ", leader.GetName(), " ", leader.GetRating().GetGames()))
		}
		if req.PageToken = page.GetNextPageToken(); req.GetPageToken() == "" {
			return lines, page.GetOwn().GetRank()
		}
	}
}

func TestProgramsAreRankedApartFromPeople(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		c := join(t, server, 4)
		all, userIDs := programs(t, server)
		c.record(rated(c.ids...))
		c.record(labelled(rated(userIDs...), 0, 1, 2, 3))
		c.record(labelled(rated(userIDs...), 0, 1, 2, 3))

		require.Equal(t, []string{"1 member0", "2 member1", "3 member2", "4 member3"}, c.board(3, false))
		require.EqualValues(t, 1, c.rating(0).GetRank(), "a program has a higher rating")
		_, own := ladder(t, all[1], ratingv1.Ladder_LADDER_UNSPECIFIED)
		require.Zero(t, own)
		lines, own := ladder(t, all[1], ratingv1.Ladder_LADDER_PROGRAMS)
		require.Equal(t, []string{"1 program0 2", "2 program1 2", "3 program2 2", "4 program3 2"}, lines)
		require.EqualValues(t, 2, own)
		found, err := c.GetProfile(c.as[0], &ratingv1.GetProfileRequest{UserId: userIDs[3]})
		require.NoError(t, err)
		require.True(t, found.GetProfile().GetProgram())
		require.EqualValues(t, 4, found.GetProfile().GetRank())

		_, err = c.accounts.AddFriend(c.as[1], &accountv1.AddFriendRequest{UserId: userIDs[0]})
		require.NoError(t, err)
		_, err = all[0].Account.AddFriend(t.Context(), &accountv1.AddFriendRequest{UserId: c.ids[1]})
		require.NoError(t, err)
		require.Equal(t, []string{"1 member1"}, c.board(1, true))

		for _, req := range []*ratingv1.ListLeadersRequest{{Ladder: 99}, {Ladder: ratingv1.Ladder_LADDER_PROGRAMS, Friends: true}} {
			_, err = c.ListLeaders(c.as[0], req)
			apptest.Refused(t, err, refusal.BadRequest)
		}
	})
}

func TestProgramsAreRankedByTheirGamesAgainstBots(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		c := join(t, server, 1)
		all, userIDs := programs(t, server)
		for range 2 {
			c.record(practice(c.ids[0], gamev1.BotLevel_BOT_LEVEL_EXPERT, 1))
			c.record(labelled(practice(userIDs[0], gamev1.BotLevel_BOT_LEVEL_EASY, 1), 2))
			c.record(labelled(practice(userIDs[1], gamev1.BotLevel_BOT_LEVEL_EXPERT, 1), 2))
			c.record(ago(labelled(practice(userIDs[2], gamev1.BotLevel_BOT_LEVEL_EXPERT, 1), 2), 31*24*time.Hour))
		}
		c.record(labelled(practice(userIDs[3], gamev1.BotLevel_BOT_LEVEL_EXPERT, 1), 2))

		lines, own := ladder(t, all[0], ratingv1.Ladder_LADDER_PROGRAMS_AGAINST_BOTS)
		require.Equal(t, []string{"1 program1 2", "2 program0 2"}, lines)
		require.EqualValues(t, 2, own)
		lines, _ = ladder(t, all[0], ratingv1.Ladder_LADDER_PROGRAMS)
		require.Empty(t, lines)
	}, "--leaderboard-games=2")
}

func TestAGameOfPeopleAndProgramsIsKeptAndMovesNoRating(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		c := join(t, server, 3)
		program := apptest.Program(t, server.GRPC, "program")
		mixed := func() *clusterv1.GameResult { return rated(c.ids[0], c.ids[1], program.ID, c.ids[2]) }
		first := c.record(labelled(mixed(), 2))
		c.record(labelled(practice(program.ID, gamev1.BotLevel_BOT_LEVEL_EASY, 1), 2))
		unlabelled := c.record(mixed()) // as a lobby of the first release would set it up

		for _, tableID := range []string{first, unlabelled} {
			game := c.game(0, tableID)
			require.False(t, game.GetRated())
			require.Empty(t, game.GetRatingChanges())
			require.True(t, game.GetPlayers()[2].GetProgram())
		}
		require.Zero(t, c.rating(0).GetRating().GetGames())
		require.EqualValues(t, 2, c.profile(0, 0).GetStats().GetGames())
	})
}

func TestProgramsThatAResultDidNotLabelStillEndUpOnTheirOwnLadder(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	c := join(t, server, 1)
	all, userIDs := programs(t, server)
	c.record(rated(userIDs...))
	require.Empty(t, c.board(0, false))
	apptest.Eventually(t, func() error {
		if lines, _ := ladder(t, all[0], ratingv1.Ladder_LADDER_PROGRAMS); len(lines) != 4 {
			return fmt.Errorf("the ladder is %v", lines)
		}
		return nil
	})
}

func TestAGuestIsLabelledUntilTheyRegister(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	c, guest := join(t, server, 1), apptest.Guest(t, server.GRPC)
	result := rated(guest.ID, c.ids[0], apptest.Guest(t, server.GRPC).ID, apptest.Guest(t, server.GRPC).ID)
	result.Rated, result.Players[0].Guest = false, true
	c.record(result)
	requireShown := func(name string, isGuest bool) {
		found, err := c.GetProfile(c.as[0], &ratingv1.GetProfileRequest{UserId: guest.ID})
		require.NoError(t, err)
		player := c.game(0, result.GetTableId()).GetPlayers()[0]
		require.Equal(t, []any{name, isGuest, isGuest}, []any{player.GetName(), player.GetGuest(), found.GetProfile().GetGuest()})
	}
	requireShown(guest.Name, true)
	_, err := guest.Account.Register(t.Context(), &accountv1.RegisterRequest{Username: "ana", Password: password})
	require.NoError(t, err)
	requireShown("ana", false)
}
