package client_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/pkg/client"
)

func TestAnAPITokenOutlastsARenameAndEndsWhenRevoked(t *testing.T) {
	t.Parallel()
	server, w := apptest.Start(t), &wire{}
	owner := register(t, server.GRPC)
	made, err := owner.Account.CreateApiToken(t.Context(), &accountv1.CreateApiTokenRequest{Name: "test"})
	require.NoError(t, err)
	c := dial(t, server.GRPC, w.option())
	c.SetToken(made.GetToken())

	var last error
	snapshots := 0
	for message, err := range c.WatchLobby(patient(t), &lobbyv1.WatchLobbyRequest{}) {
		if last = err; message.GetSnapshot() == nil {
			continue
		}
		if snapshots++; snapshots == 1 {
			_, err = clusterv1.NewAccountServiceClient(server.Operator(t, "account")).
				SetUsername(t.Context(), &clusterv1.SetUsernameRequest{Rename: &accountv1.RenameUserRequest{User: "ana"}})
		} else { // by a session that the rename has not ended either
			_, err = owner.Account.RevokeApiToken(t.Context(), &accountv1.RevokeApiTokenRequest{Id: made.GetId()})
		}
		require.NoError(t, err)
	}
	require.Equal(t, "BAD_TOKEN", client.Reason(last))
	require.GreaterOrEqual(t, snapshots, 2)
	_, err = c.Lobby.ListRooms(t.Context(), &lobbyv1.ListRoomsRequest{})
	require.Equal(t, "BAD_TOKEN", client.Reason(err))
	require.Zero(t, w.count("Refresh"))
}
