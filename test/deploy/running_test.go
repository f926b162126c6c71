//go:build deploy && linux

package deploy_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/rig"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

func TestAStoreOutageFailsCallsAndNoProbe(t *testing.T) {
	t.Parallel()
	r, ctx := rig.New(t), t.Context()
	redis, postgres := r.Redis(rig.RedisOptions{}), r.Postgres()
	roles := r.Deploy(1, "--redis="+redis.URL, "--database="+postgres.URL)
	probesAreGreen := func() {
		for _, server := range roles.All() {
			for _, path := range []string{"/healthz", "/readyz", "/metrics"} {
				_, err := server.Get(path)
				require.NoError(t, err, server.Name)
			}
		}
	}
	p, tableID := sit(t, roles["gateway"][0].GRPC)
	prompt := playSome(t, p, tableID, 3)

	redis.Nodes[0].Stop()
	apptest.Refused(t, p.Answer(ctx, tableID, prompt), refusal.Unavailable)
	_, err := p.Lobby.GetTable(ctx, &lobbyv1.GetTableRequest{})
	apptest.Refused(t, err, refusal.Unavailable)
	retry(t, p.Account.GetUser, &accountv1.GetUserRequest{})
	probesAreGreen()
	redis.Nodes[0].Start()
	apptest.Eventually(t, func() error { return p.Answer(ctx, tableID, prompt) })

	postgres.Kill()
	login := &accountv1.LoginRequest{Username: p.Name, Password: apptest.Password}
	_, err = p.Account.Login(ctx, login)
	apptest.Refused(t, err, refusal.Unavailable)
	_, err = p.Rating.GetRating(ctx, &ratingv1.GetRatingRequest{})
	apptest.Refused(t, err, refusal.Unavailable)
	apptest.Finish(t, tableID, p)
	probesAreGreen()
	postgres.Start()
	retry(t, p.Account.Login, login)
	p.Game(t, tableID)
}

func TestAGameGoesOnWhileTheClusterSecretIsRotated(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	roles := r.Deploy(2, "--redis="+r.Redis(rig.RedisOptions{}).URL, "--database="+r.Postgres().URL, "--cluster-secret=first")
	p, tableID := sit(t, roles["gateway"][0].GRPC)
	playSome(t, p, tableID, 1)
	for _, stage := range [][]string{{"--cluster-secret=second", "--old-cluster-secret=first"}, {"--old-cluster-secret="}} {
		for i, server := range roles.All() {
			metrics, err := server.Get("/metrics")
			require.NoError(t, err)
			require.NotContains(t, metrics, `code="Unauthenticated"`, server.Name)
			server.Stop()
			server.Args = slices.Concat(server.Args, stage)
			server.Start()
			if i%2 == 0 { // the role's replicas are at different stages
				playSome(t, p, tableID, 1)
			}
		}
	}
	finish(t, p, tableID)
}
