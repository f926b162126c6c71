package account_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

const newPassword = "queen of spades"

func (s *server) tryRecover(ctx context.Context, name, code string) error {
	_, err := s.RecoverAccount(ctx, &accountv1.RecoverAccountRequest{Username: name, RecoveryCode: code, NewPassword: newPassword})
	return err
}

func (s *server) recoveryCode(l login) string {
	s.t.Helper()
	response, err := s.CreateRecoveryCode(l.ctx, &accountv1.CreateRecoveryCodeRequest{Password: password})
	require.NoError(s.t, err)
	return response.GetRecoveryCode()
}

func (s *server) account(l login) *accountv1.Account {
	s.t.Helper()
	response, err := s.GetAccount(l.ctx, &accountv1.GetAccountRequest{})
	require.NoError(s.t, err)
	return response.GetAccount()
}

func TestARecoveryCodeWorksOnceAndEndsEverythingElse(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		registered, err := s.Register(t.Context(), &accountv1.RegisterRequest{Username: "Ana", Password: password})
		require.NoError(t, err)
		code, thief := registered.GetRecoveryCode(), s.login("ana")
		token := s.apiToken(thief)
		s.me(token)
		require.Regexp(t, `^([A-Z2-7]{4}-){4}[A-Z2-7]{4}$`, code)
		require.Regexp(t, `^[0-9a-f]{64}$`, s.query(`SELECT recovery_hash FROM users`)[0])

		s.register("bea")
		for _, name := range []string{"bea", "nobody"} {
			apptest.Refused(t, s.tryRecover(t.Context(), name, code), refusal.BadRecoveryCode)
		}
		_, err = s.RecoverAccount(t.Context(), &accountv1.RecoverAccountRequest{Username: "ana", RecoveryCode: code, NewPassword: "short"})
		apptest.Refused(t, err, refusal.WeakPassword)

		recovered, err := s.RecoverAccount(t.Context(), &accountv1.RecoverAccountRequest{Username: " ANA ", RecoveryCode: code, NewPassword: newPassword})
		require.NoError(t, err)
		s.me(s.use(thief.id, recovered.GetSession()))
		s.requireEnded(thief)
		s.requireEnded(token)
		apptest.Refused(t, s.tryLogin(t.Context(), "ana", password), refusal.BadCredentials)
		require.NoError(t, s.tryLogin(t.Context(), "ana", newPassword))
		apptest.Refused(t, s.tryRecover(t.Context(), "ana", code), refusal.BadRecoveryCode)

		require.Equal(t, map[string]int{"OK": 1, "BAD_RECOVERY_CODE": 5}, atOnce(6, func(int) error {
			return s.tryRecover(t.Context(), "ana", recovered.GetRecoveryCode())
		}))
		require.NotContains(t, s.Log(), code)
	})
}

func TestARecoveryCodeWorksAsPeopleTypeIt(t *testing.T) {
	t.Parallel()
	s := connect(t, apptest.Start(t))
	for _, typing := range []func(string) string{
		strings.ToLower,
		strings.NewReplacer("-", "").Replace,
		strings.NewReplacer("-", " – ").Replace,
		strings.NewReplacer("O", "0", "I", "1", "B", "8").Replace,
		func(code string) string { return "\uFEFF " + strings.Join(strings.Split(code, ""), "\u00A0") + "\r\n" },
	} {
		name := ids.New()
		typed := typing(s.recoveryCode(s.register(name)))
		require.NoError(t, s.tryRecover(t.Context(), name, typed), "%+q", typed)
	}
}

func TestOnlyTheLatestRecoveryCodeWorks(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		ana := s.register("ana")
		s.exec(`UPDATE users SET recovery_hash = '', recovery_time = 0`) // as the first release left its users
		require.Nil(t, s.account(ana).GetRecoveryCodeTime())
		apptest.Refused(t, s.tryRecover(t.Context(), "ana", ""), refusal.BadRecoveryCode)
		_, err := s.CreateRecoveryCode(ana.ctx, &accountv1.CreateRecoveryCodeRequest{Password: "not the password"})
		apptest.Refused(t, err, refusal.BadCredentials)

		first, second := s.recoveryCode(ana), s.recoveryCode(ana)
		require.NotNil(t, s.account(ana).GetRecoveryCodeTime())
		apptest.Refused(t, s.tryRecover(t.Context(), "ana", first), refusal.BadRecoveryCode)

		s.ban("ana", true)
		apptest.Refused(t, s.tryRecover(t.Context(), "ana", second), refusal.Banned)
		s.ban("ana", false)

		// Whoever stole the password could have made the code, or a token.
		token := s.apiToken(s.login("ana"))
		_, err = s.cluster().ResetPassword(t.Context(), &clusterv1.ResetPasswordRequest{User: "ana"})
		require.NoError(t, err)
		apptest.Refused(t, s.tryRecover(t.Context(), "ana", second), refusal.BadRecoveryCode)
		s.requireEnded(token)
	})
}

func TestGuessesAtARecoveryCodeAreLimitedAsForAPassword(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		code := s.recoveryCode(s.register("ana"))
		guesser, home := from(t, "192.0.2.1"), from(t, "192.0.2.2")
		requireLimit(t, 10, time.Minute, func(int) error { return s.tryRecover(guesser, "ana", "AAAA") })
		s.keepEmpty("recovery_guesses")
		apptest.Refused(t, s.tryRecover(guesser, "ana", code), refusal.RateLimited)

		requireLimit(t, 10, time.Minute, func(int) error { return s.tryLogin(home, "ana", "forgotten") })
		require.NoError(t, s.tryRecover(home, "ana", code))
	}, limited...)
}
