package api_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/tools/verify"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

func leave(t *testing.T, tableID string, players ...*apptest.Player) {
	t.Helper()
	for _, p := range players {
		_, err := p.Lobby.LeaveTable(t.Context(), &lobbyv1.LeaveTableRequest{TableId: tableID})
		require.NoError(t, err)
	}
}

func ratingOf(t *testing.T, p *apptest.Player) *ratingv1.GetRatingResponse {
	t.Helper()
	rating, err := p.Rating.GetRating(t.Context(), &ratingv1.GetRatingRequest{})
	require.NoError(t, err)
	return rating
}

func TestAccountsThatSitDownAndLeaveGiveNothing(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	host := apptest.Register(t, server.GRPC, "host")
	for round := range 5 {
		spares := apptest.Players(t, server.GRPC, fmt.Sprint("east", round), fmt.Sprint("south", round), fmt.Sprint("west", round))
		tableID := apptest.Sit(t, nil, append([]*apptest.Player{host}, spares...)...)
		leave(t, tableID, spares...)
		game := host.Game(t, tableID)
		require.Equal(t, gamev1.EndReason_END_REASON_CANCELLED, game.GetReason())
		require.Equal(t, []gamev1.Seat{gamev1.Seat_SEAT_EAST}, game.GetStop().GetSeats())
	}
	require.InDelta(t, 1500, ratingOf(t, host).GetRating().GetValue(), 0)
	require.Zero(t, ratingOf(t, host).GetRank())
}

func TestThreeWhoLeaveLoseAndTheLastToLeaveDoesNot(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		players := apptest.Players(t, server.GRPC, "north", "east", "south", "west")
		tableID := apptest.Sit(t, nil, players...)
		apptest.PlayToHand(t, 2, tableID, players...)
		leave(t, tableID, players[1:]...)
		leave(t, tableID, players[0])

		game := players[0].Game(t, tableID)
		require.Equal(t, gamev1.EndReason_END_REASON_CUT_SHORT, game.GetReason())
		require.NoError(t, verify.Check(game))
		require.False(t, game.GetStandings()[0].GetForfeited())
		require.Greater(t, ratingOf(t, players[0]).GetRating().GetValue(), 1500.0)
		for _, p := range players[1:] {
			require.InDelta(t, 1418, ratingOf(t, p).GetRating().GetValue(), 0.5)
		}
	})
}

func TestLeavingAPracticeGameIsLastPlace(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	for _, untimed := range []bool{false, true} {
		player := newcomer(t, server)
		tableID := apptest.Sit(t, &lobbyv1.OpenTableRequest{Untimed: untimed}, player)
		apptest.PlayToHand(t, 1, tableID, player)
		leave(t, tableID, player)
		game := player.Game(t, tableID)
		require.NoError(t, verify.Check(game))
		require.EqualValues(t, 4, game.GetStandings()[0].GetPlace())
		require.Less(t, ratingOf(t, player).GetPracticeRating().GetValue(), 1500.0)
	}
}
