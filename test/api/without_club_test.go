package api_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
)

func TestADeploymentWithoutClubOffersAllTheRest(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		ctx, players := t.Context(), apptest.Players(t, server.GRPC, "ana", "ben", "outsider")
		ana, outsider := players[0], players[2]
		_, err := ana.Club.CreateClub(ctx, &clubv1.CreateClubRequest{Name: "Tuesdays"})
		apptest.Refused(t, err, refusal.Unavailable)
		_, err = ana.Tournament.PlayDaily(ctx, &tournamentv1.PlayDailyRequest{})
		apptest.Refused(t, err, refusal.Unavailable)

		_, err = ana.Lobby.ListTables(ctx, &lobbyv1.ListTablesRequest{RoomId: ana.ID})
		apptest.Refused(t, err, refusal.NoSuchRoom)

		lobby, err := ana.Lobby.WatchLobby(ctx, &lobbyv1.WatchLobbyRequest{})
		require.NoError(t, err)
		first, err := lobby.Recv()
		require.NoError(t, err)
		require.NotNil(t, first.GetSnapshot())
		_, err = ana.Lobby.SendChat(ctx, &lobbyv1.SendChatRequest{Text: "hola"})
		require.NoError(t, err)

		tableID := apptest.Sit(t, &lobbyv1.OpenTableRequest{Private: true, Rules: &gamev1.Rules{HandCount: 1}}, players[:2]...)
		apptest.Finish(t, tableID, players[:2]...)
		require.Equal(t, gamev1.EndReason_END_REASON_FINISHED, ana.Game(t, tableID).GetReason())
		_, err = outsider.Rating.GetGame(ctx, &ratingv1.GetGameRequest{TableId: tableID})
		apptest.Refused(t, err, refusal.NoSuchGame)
		apptest.Eventually(t, func() error {
			_, err := ana.Lobby.OpenTable(ctx, &lobbyv1.OpenTableRequest{})
			return err
		})
	}, "account", "lobby", "table", "rating", "gateway")
}
