package account_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// apiToken returns a login whose access token is a new API token.
func (s *server) apiToken(l login) login {
	s.t.Helper()
	made, err := s.CreateApiToken(l.ctx, &accountv1.CreateApiTokenRequest{Name: "a bot"})
	require.NoError(s.t, err)
	return s.use(l.id, &accountv1.Session{AccessToken: made.GetToken()})
}

func (s *server) apiTokens(l login) []*accountv1.ApiToken {
	s.t.Helper()
	response, err := s.ListApiTokens(l.ctx, &accountv1.ListApiTokensRequest{})
	require.NoError(s.t, err)
	return response.GetApiTokens()
}

func (s *server) ban(name string, banned bool) {
	s.t.Helper()
	_, err := s.cluster().SetBan(s.t.Context(), &clusterv1.SetBanRequest{User: name, Banned: banned})
	require.NoError(s.t, err)
}

// follow opens a lobby stream, and returns a function that waits for the error that ends it.
func (s *server) follow(l login) (end func() error) {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(l.ctx, apptest.Patience)
	s.t.Cleanup(cancel)
	stream, err := lobbyv1.NewLobbyServiceClient(apptest.Dial(s.t, s.GRPC)).WatchLobby(ctx, &lobbyv1.WatchLobbyRequest{})
	require.NoError(s.t, err)
	_, err = stream.Recv()
	require.NoError(s.t, err)
	return func() error {
		for {
			if _, err := stream.Recv(); err != nil {
				return err
			}
		}
	}
}

func TestAPITokensAreNamedListedAndStoredHashed(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		ana := s.register("ana")
		for _, name := range []string{"", " \u200B", strings.Repeat("x", 61)} {
			_, err := s.CreateApiToken(ana.ctx, &accountv1.CreateApiTokenRequest{Name: name})
			apptest.Refused(t, err, refusal.BadRequest)
		}
		made, err := s.CreateApiToken(ana.ctx, &accountv1.CreateApiTokenRequest{Name: " my\n\x00bot "})
		require.NoError(t, err)
		listed := s.apiTokens(ana)[0]
		require.Equal(t, []any{made.GetId(), "my bot", true}, []any{listed.GetId(), listed.GetName(), listed.GetUseTime() == nil})

		token := s.use(ana.id, &accountv1.Session{AccessToken: made.GetToken()})
		require.NotNil(t, s.apiTokens(token)[0].GetUseTime())
		require.NotContains(t, s.query(`SELECT id || name || hash FROM api_tokens`)[0]+s.Log(), strings.TrimPrefix(made.GetToken(), "cza1_"))

		// It outlasts all that ends only sessions.
		_, err = s.ChangePassword(ana.ctx, &accountv1.ChangePasswordRequest{CurrentPassword: password, NewPassword: newPassword})
		require.NoError(t, err)
		_, err = s.RevokeApiToken(s.register("bea").ctx, &accountv1.RevokeApiTokenRequest{Id: made.GetId()})
		require.NoError(t, err)
		s = s.restart()
		s.me(token)
		gone, err := s.cluster().CheckSessions(t.Context(), &clusterv1.CheckSessionsRequest{
			SessionIds: s.query(`SELECT id FROM api_tokens`), KeyIds: s.query(`SELECT id FROM signing_keys`),
		})
		require.NoError(t, err)
		require.Empty(t, gone.GetEndedSessionIds())

		require.Equal(t, map[string]int{"OK": 19, "TOO_MANY_API_TOKENS": 3}, atOnce(22, func(int) error {
			_, err := s.CreateApiToken(ana.ctx, &accountv1.CreateApiTokenRequest{Name: "another"})
			return err
		}))
	})
}

func TestAWrongAPITokenIsToldWhatToDo(t *testing.T) {
	t.Parallel()
	s := connect(t, apptest.Start(t))
	for _, token := range []string{"cza1_", "cza1_" + strings.Repeat("A", 26), "cza1_" + strings.Repeat("A", 4000)} {
		_, err := s.GetUser(s.use("", &accountv1.Session{AccessToken: token}).ctx, &accountv1.GetUserRequest{})
		apptest.Refused(t, err, refusal.BadToken)
		require.ErrorContains(t, err, "make another")
	}
}

func TestRevokingAnAPITokenEndsItsStreamsOnEveryReplica(t *testing.T) {
	a, b := replicas(t)
	ana := a.register("ana")
	token := a.apiToken(ana)
	id := a.apiTokens(ana)[0].GetId()
	other := a.apiToken(ana)
	ends := []func() error{a.follow(token), b.follow(token)}

	start := time.Now()
	for range 2 {
		_, err := a.RevokeApiToken(ana.ctx, &accountv1.RevokeApiTokenRequest{Id: id})
		require.NoError(t, err)
	}
	for _, end := range ends {
		err := end()
		apptest.Refused(t, err, refusal.BadToken)
		require.ErrorContains(t, err, "revoked")
	}
	t.Log("both streams had ended after", time.Since(start))
	for _, s := range []*server{a, b} {
		s.requireEnded(token)
		s.me(other)
		s.me(ana)
	}
}

func TestAnAPITokenIsRefusedDuringABanAndAfterADeletion(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		token := s.apiToken(s.register("ana"))
		end := s.follow(token)
		s.ban("ana", true)
		apptest.Refused(t, end(), refusal.Unavailable) // and the attempt to open it again says why
		_, err := s.GetUser(token.ctx, &accountv1.GetUserRequest{})
		apptest.Refused(t, err, refusal.Banned)

		s.ban("ana", false)
		end = s.follow(token)
		s.deleteAccount(s.login("ana"))
		apptest.Refused(t, end(), refusal.BadToken)
		s.requireEnded(token)
	})
}

func TestAnExportHasTheAccountAndNoSecret(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		ana, bea := s.register("ana"), s.register("bea")
		token := s.apiToken(ana)
		_, err := s.BlockUser(ana.ctx, &accountv1.BlockUserRequest{UserId: bea.id})
		require.NoError(t, err)
		s.report(ana, bea, "mine")
		s.report(bea, ana, "theirs")

		export, err := s.ExportAccount(ana.ctx, &accountv1.ExportAccountRequest{})
		require.NoError(t, err)
		require.Equal(t, "ana", export.GetAccount().GetUser().GetUsername())
		require.Len(t, export.GetSessions(), 1)
		require.Len(t, export.GetApiTokens(), 1)
		require.Equal(t, bea.id, export.GetContacts()[0].GetUser().GetId())
		require.Equal(t, "mine", export.GetReports()[0].GetText())
		for _, secret := range []string{"theirs", "argon2", token.GetAccessToken(), ana.GetRefreshToken()} {
			require.NotContains(t, export.String(), secret)
		}
	})
}
