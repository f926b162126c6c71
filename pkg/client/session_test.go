package client_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/pkg/client"
)

func TestRegisterOrLoginSurvivesALostReply(t *testing.T) {
	t.Parallel()
	w := &wire{lose: func(method string, _ int) bool { return method == "Register" }}
	c := dial(t, apptest.Start(t).GRPC, w.option())
	_, err := c.RegisterOrLogin(t.Context(), "ana", apptest.Password)
	require.Equal(t, codes.Unavailable, status.Code(err))
	require.Nil(t, c.Session())

	user, err := c.RegisterOrLogin(t.Context(), "ana", apptest.Password)
	require.NoError(t, err)
	me, err := c.Account.GetUser(t.Context(), &accountv1.GetUserRequest{})
	require.NoError(t, err)
	require.Equal(t, user.GetId(), me.GetUser().GetId())

	_, err = c.RegisterOrLogin(t.Context(), "ana", "another password")
	require.Equal(t, "BAD_CREDENTIALS", client.Reason(err))
}

func TestCallsWithAnExpiredTokenShareOneRefresh(t *testing.T) {
	t.Parallel()
	server, w := apptest.Start(t), &wire{}
	c := register(t, server.GRPC, w.option())
	expireToken(t, server, c)
	var calls errgroup.Group
	for range 20 {
		calls.Go(func() error {
			_, err := c.Account.GetUser(t.Context(), &accountv1.GetUserRequest{})
			return err
		})
	}
	require.NoError(t, calls.Wait())
	require.Equal(t, 1, w.count("Refresh"))
}

func TestAStreamRefreshesAnExpiredTokenThoughTheReplyIsLost(t *testing.T) {
	t.Parallel()
	server, w := apptest.Start(t), &wire{lose: func(method string, try int) bool { return method == "Refresh" && try == 1 }}
	c := register(t, server.GRPC, w.option())
	expireToken(t, server, c)
	for message, err := range c.WatchLobby(patient(t), &lobbyv1.WatchLobbyRequest{}) {
		require.NoError(t, err)
		require.NotNil(t, message.GetSnapshot())
		break
	}
	require.Equal(t, 2, w.count("Refresh"))
}

func TestASessionNearItsExpiryIsRenewedFirst(t *testing.T) {
	t.Parallel()
	server, w := apptest.Start(t), &wire{}
	saved := proto.CloneOf(register(t, server.GRPC).Session())
	saved.ExpireTime = timestamppb.Now()
	c := dial(t, server.GRPC, w.option())
	apptest.Eventually(t, func() error {
		c.SetSession(saved) // an early renewal gives up quickly, as it may on a busy machine
		if _, err := c.Account.GetUser(t.Context(), &accountv1.GetUserRequest{}); err != nil || c.Session() != saved {
			return err
		}
		return status.Error(codes.Unknown, "not renewed")
	})
	before := w.count("Refresh")
	_, err := c.Account.GetUser(t.Context(), &accountv1.GetUserRequest{})
	require.NoError(t, err)
	require.Equal(t, before, w.count("Refresh"))
}

func TestAFailedEarlyRenewalDoesNotFailTheCall(t *testing.T) {
	t.Parallel()
	w := &wire{lose: func(method string, _ int) bool { return method == "Refresh" }}
	c := register(t, apptest.Start(t).GRPC, w.option())
	session := proto.CloneOf(c.Session())
	session.ExpireTime = timestamppb.Now()
	c.SetSession(session)
	_, err := c.Lobby.ListRooms(t.Context(), &lobbyv1.ListRoomsRequest{})
	require.NoError(t, err)
	require.Positive(t, w.count("Refresh"))
}

func TestAnEndedSessionEndsItsStream(t *testing.T) {
	t.Parallel()
	c := register(t, apptest.Start(t).GRPC)
	var last error
	for message, err := range c.WatchLobby(patient(t), &lobbyv1.WatchLobbyRequest{}) {
		if last = err; message.GetSnapshot() != nil {
			_, err := c.Account.Logout(t.Context(), &accountv1.LogoutRequest{})
			require.NoError(t, err)
		}
	}
	require.Equal(t, "BAD_TOKEN", client.Reason(last))
}
