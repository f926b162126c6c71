package account_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// checkSession asks about a session as a process does that has accepted its token.
func (s *server) checkSession(l login) (ended []string, err error) {
	keyID, sessionID := names(s.t, l)
	response, err := s.cluster().CheckSessions(s.t.Context(), &clusterv1.CheckSessionsRequest{SessionIds: []string{sessionID}, KeyIds: []string{keyID}})
	return response.GetEndedSessionIds(), err
}

func TestAReplicaOnAnotherDatabaseEndsNoSession(t *testing.T) {
	each(t, func(t *testing.T, wrong *server) {
		ana := connect(t, apptest.Start(t)).register("ana")
		_, err := wrong.checkSession(ana)
		apptest.Refused(t, err, refusal.Unavailable)
		require.Empty(t, wrong.trust().GetEndedSessionIds())
		require.Empty(t, wrong.query(`SELECT kind FROM store_losses`))
	})
}

func TestADatabaseThatStartsAfreshEndsTheStreamsOfItsUsers(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		ana := s.register("ana")
		stream, err := lobbyv1.NewLobbyServiceClient(apptest.Dial(t, s.GRPC)).WatchLobby(ana.ctx, &lobbyv1.WatchLobbyRequest{})
		require.NoError(t, err)
		_, err = stream.Recv()
		require.NoError(t, err)

		s.exec(`UPDATE signing_keys SET id = 'afresh'`)
		s.exec(`DELETE FROM users`)
		for err == nil {
			_, err = stream.Recv()
		}
		apptest.Refused(t, err, refusal.TokenExpired)
		apptest.Refused(t, s.tryRefresh(ana), refusal.BadToken)
	})
}

func TestAVanishedSessionIsAnnouncedByEveryReplica(t *testing.T) {
	a, b := replicas(t)
	ana := a.register("ana")
	a.exec(`DELETE FROM sessions`)
	require.Equal(t, map[string]int{"OK": 4}, atOnce(4, func(int) error {
		_, err := a.checkSession(ana)
		return err
	}))
	_, sessionID := names(t, ana)
	require.Equal(t, []string{sessionID}, b.restart().trust().GetEndedSessionIds())
}

func TestAnOldStreamsSessionMayBeGoneWithoutALoss(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		keyID, sessionID := names(t, s.register("ana"))
		response, err := s.cluster().CheckSessions(t.Context(),
			&clusterv1.CheckSessionsRequest{StreamSessionIds: []string{sessionID, "long gone"}, KeyIds: []string{keyID}})
		require.NoError(t, err)
		require.Equal(t, []string{"long gone"}, response.GetEndedSessionIds())
		require.Empty(t, s.query(`SELECT kind FROM store_losses`))
	})
}
