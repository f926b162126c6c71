package account_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

func TestRegisterLogInRefreshLogOut(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		first := s.register("Ana")
		require.Equal(t, "Ana", s.me(first).GetUsername())
		require.WithinDuration(t, time.Now().Add(15*time.Minute), first.GetExpireTime().AsTime(), apptest.Patience)

		second := s.login("ana")
		renewed := s.refresh(second)
		require.NotEqual(t, second.GetRefreshToken(), renewed.GetRefreshToken())
		_, err := s.Logout(renewed.ctx, &accountv1.LogoutRequest{})
		require.NoError(t, err)
		s.requireEnded(renewed)
		s.requireEnded(second)
		s.me(s.refresh(first))

		_, err = s.GetUser(t.Context(), &accountv1.GetUserRequest{})
		apptest.Refused(t, err, refusal.BadToken)
	})
}

func TestLostRefreshReplyLogsNobodyOut(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		old := s.register("ana")
		for range 40 { // more than a session keeps tokens for
			s.refresh(old)
		}
		require.Len(t, s.query(`SELECT hash FROM refresh_tokens`), 32)
		newest := s.refresh(s.refresh(old))
		apptest.Refused(t, s.tryRefresh(old), refusal.BadToken)
		s.me(s.refresh(newest))
	})
}

func TestTwoTabsRefreshAtOnce(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		shared := s.register("ana")
		var tabs [2]login
		require.Equal(t, map[string]int{"OK": 2}, atOnce(2, func(i int) error {
			response, err := s.Refresh(t.Context(), &accountv1.RefreshRequest{RefreshToken: shared.GetRefreshToken()})
			tabs[i] = s.use(shared.id, response.GetSession())
			return err
		}))
		// The second tab sleeps while the first is used for half a day.
		for range 48 {
			tabs[0] = s.refresh(tabs[0])
		}
		s.me(tabs[0])
		s.me(s.refresh(tabs[1]))
	})
}

func TestRefreshTokensLastNinetyDays(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		const day = 24 * time.Hour
		ana := s.register("ana")
		s.exec(`UPDATE refresh_tokens SET create_time = create_time - $1`, (89 * day).Milliseconds())
		renewed := s.refresh(ana)
		s.exec(`UPDATE refresh_tokens SET create_time = create_time - $1`, (2 * day).Milliseconds())
		apptest.Refused(t, s.tryRefresh(ana), refusal.BadToken)
		s.refresh(renewed)
	})
}

func TestRefreshTakesOnlyItsOwnTokens(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		ana := s.register("ana")
		stored := s.query(`SELECT hash FROM refresh_tokens`)[0]
		for _, token := range []string{"", "\x00", ana.GetAccessToken(), ana.GetRefreshToken() + "A", stored} {
			_, err := s.Refresh(t.Context(), &accountv1.RefreshRequest{RefreshToken: token})
			apptest.Refused(t, err, refusal.BadToken)
		}
		_, err := s.Refresh(t.Context(), &accountv1.RefreshRequest{RefreshToken: ana.GetRefreshToken() + "\r\n"})
		require.NoError(t, err)
	})
}

func TestListAndEndSessions(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		phone, laptop, bea := s.register("ana"), s.login("ana"), s.register("bea")
		var listed []*accountv1.SessionInfo
		for request := (&accountv1.ListSessionsRequest{PageSize: 1}); len(listed) == 0 || request.GetPageToken() != ""; {
			page, err := s.ListSessions(laptop.ctx, request)
			require.NoError(t, err)
			listed, request.PageToken = append(listed, page.GetSessions()...), page.GetNextPageToken()
		}
		require.Len(t, listed, 2)
		require.NotEqual(t, listed[0].GetCurrent(), listed[1].GetCurrent())
		other := listed[slices.IndexFunc(listed, func(i *accountv1.SessionInfo) bool { return !i.GetCurrent() })]
		require.Equal(t, "127.0.0.1", other.GetAddress())
		require.Contains(t, other.GetUserAgent(), "grpc-go")

		end := &accountv1.EndSessionRequest{SessionId: other.GetId()}
		_, err := s.EndSession(bea.ctx, end)
		require.NoError(t, err)
		s.me(s.refresh(phone))
		for range 2 {
			_, err = s.EndSession(laptop.ctx, end)
			require.NoError(t, err)
		}
		s.requireEnded(phone)
		s.me(laptop)
		_, err = s.EndSession(laptop.ctx, &accountv1.EndSessionRequest{SessionId: "\x00"})
		apptest.Refused(t, err, refusal.BadRequest)
	})
}

func TestOneLoginTooManyEndsTheIdlest(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		used, idle := s.register("ana"), s.login("ana")
		s.exec(`UPDATE sessions SET refresh_time = refresh_time - 1000`)
		used = s.refresh(used)
		require.Equal(t, map[string]int{"OK": 49}, atOnce(49, func(int) error { return s.tryLogin(t.Context(), "ana", password) }))
		require.Len(t, s.query(`SELECT id FROM sessions`), 50)
		s.requireEnded(idle)
		s.me(s.refresh(used))
	})
}

func TestRestartKeepsSessionsAndPrunesWhatIsStale(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		idle, gone := s.register("idle"), s.register("gone")
		_, err := s.Logout(gone.ctx, &accountv1.LogoutRequest{})
		require.NoError(t, err)
		s.exec(`UPDATE sessions SET refresh_time = 0`)
		s.exec(`UPDATE ended_sessions SET end_time = 0`)
		s.exec(`UPDATE account_limits SET full_time = 0`)
		live, ended := s.login("idle"), s.login("gone")
		_, err = s.Logout(ended.ctx, &accountv1.LogoutRequest{})
		require.NoError(t, err)

		s = s.restart()
		s.me(live)
		s.requireEnded(ended)
		eventually(t, func() bool { return len(s.query(`SELECT bucket FROM account_limits WHERE full_time = 0`)) == 0 })
		require.Len(t, s.query(`SELECT id FROM ended_sessions`), 1)
		require.Len(t, s.query(`SELECT hash FROM refresh_tokens`), 1)
		apptest.Refused(t, s.tryRefresh(idle), refusal.BadToken)
	}, "--rate-limit=true")
}

func FuzzRefreshToken(f *testing.F) {
	for _, seed := range []string{"", "czr1_", "czr1_" + strings.Repeat("A", 26), " \x00'\n"} {
		f.Add(seed)
	}
	ana := apptest.Register(f, apptest.Start(f).GRPC, "ana")
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text[:min(len(text), 4096)], "?")
		refresh := func(token string) error {
			_, err := ana.Account.Refresh(t.Context(), &accountv1.RefreshRequest{RefreshToken: token})
			return err
		}
		apptest.Refused(t, refresh(text), refusal.BadToken)
		if err := refresh(ana.Session.GetRefreshToken() + text); strings.TrimSpace(text) == "" {
			require.NoError(t, err)
		} else {
			apptest.Refused(t, err, refusal.BadToken)
		}
	})
}
