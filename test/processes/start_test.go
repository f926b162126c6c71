//go:build linux

package processes

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/rig"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

func TestSixProcessesStartedInAnyOrderPlayAndRateAGame(t *testing.T) {
	t.Parallel()
	// Between them, the two orders start each role both before and after each other one.
	backward := slices.Clone(rig.Roles)
	slices.Reverse(backward)
	for _, order := range [][]string{rig.Roles, backward} {
		t.Run(strings.Join(order, ","), func(t *testing.T) {
			t.Parallel()
			r := rig.New(t)
			roles := r.Plan(1, stores(r, r.Redis(rig.RedisOptions{}).URL)...)
			for _, role := range order {
				roles[role][0].Launch()
				r.Await(role, func() error {
					_, err := roles[role][0].Get("/healthz")
					return err
				})
			}
			for _, server := range roles.All() {
				server.WaitReady()
			}

			players := apptest.Players(t, roles["gateway"][0].GRPC, names...)
			g := play(t, apptest.Sit(t, nil, players...), players)
			g.finishUnbroken()

			recorded := players[0].Game(t, g.id)
			for i, hand := range recorded.GetHands() {
				var highest int32
				for _, score := range hand.GetScores() {
					highest = max(highest, score.GetTotal())
				}
				require.Equal(t, i == len(recorded.GetHands())-1, highest >= 50, "hand %d leaves %d", i+1, highest)
			}
			for seat, standing := range recorded.GetStandings() {
				response, err := players[seat].Rating.GetRating(t.Context(), &ratingv1.GetRatingRequest{})
				require.NoError(t, err)
				require.EqualValues(t, 1, response.GetRating().GetGames())
				if standing.GetPlace() == 1 {
					require.Greater(t, response.GetRating().GetValue(), 1500.0)
				}
			}
			for _, server := range roles.All() {
				server.Stop()
			}
		})
	}
}
