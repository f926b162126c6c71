// Package api_test uses the whole service as a client does, through the public API over real sockets.
package api_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

func TestFourPeoplePlayToFiftyAndAreRated(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		players := apptest.Players(t, server.GRPC, "north", "east", "south", "west")
		tableID := apptest.Sit(t, nil, players...)
		transcript := apptest.Finish(t, tableID, players...)[0]
		again := apptest.Sit(t, nil, players...) // at once, whether or not the lobby has heard

		var highest []int32
		for _, event := range transcript.Events() {
			if scores := event.GetHandScored().GetScores(); scores != nil {
				top := slices.MaxFunc(scores, func(a, b *gamev1.Score) int { return int(a.GetTotal() - b.GetTotal()) })
				highest = append(highest, top.GetTotal())
			}
		}
		require.Equal(t, len(highest)-1, slices.IndexFunc(highest, func(total int32) bool { return total >= 50 }))

		result, game := transcript.Result(), players[0].Game(t, tableID)
		require.True(t, result.GetRated())
		require.Equal(t, result.GetSeed(), game.GetSeed())
		require.Len(t, game.GetHands(), len(highest))
		ratings := make([]float64, 4)
		for i, player := range players {
			rated, err := player.Rating.GetRating(t.Context(), &ratingv1.GetRatingRequest{})
			require.NoError(t, err)
			require.EqualValues(t, 1, rated.GetRating().GetGames())
			ratings[i] = rated.GetRating().GetValue()
			require.InDelta(t, 1500, game.GetRatingChanges()[i].GetBefore().GetValue(), 1e-9)
			require.InDelta(t, ratings[i], game.GetRatingChanges()[i].GetAfter().GetValue(), 1e-9)
		}
		for i, a := range result.GetStandings() {
			for j, b := range result.GetStandings() {
				require.Equal(t, a.GetTotal() < b.GetTotal(), ratings[i] > ratings[j]+1e-6)
			}
		}

		apptest.Finish(t, again, players...)
		require.InDelta(t, ratings[0], players[0].Game(t, again).GetRatingChanges()[0].GetBefore().GetValue(), 1e-9)
	})
}
