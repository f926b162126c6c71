package account_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

func TestPasswordsAreCountedAndComparedAsPeopleSeeThem(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		for _, weak := range []string{"", "1234567", strings.Repeat("e\u0301", 7), strings.Repeat("🇪🇸", 7), strings.Repeat("a", 257)} {
			apptest.Refused(t, s.tryRegister(t.Context(), "ana", weak), refusal.WeakPassword)
		}
		for i, c := range []struct{ set, same, other string }{
			{"corazón!", "corazo\u0301n!", "corazon!"},
			{" with spaces ", "\u00A0with\u3000spaces ", "with spaces"},
			{"Password", "Ｐａｓｓｗｏｒｄ", "password"},
			{"with\x00a nul", "with\x00a nul", "with"},
			{strings.Repeat("e\u0301", 256), strings.Repeat("é", 256), strings.Repeat("é", 255) + "e"},
		} {
			name := fmt.Sprint("user", i)
			require.NoError(t, s.tryRegister(t.Context(), name, c.set))
			require.NoError(t, s.tryLogin(t.Context(), name, c.same))
			apptest.Refused(t, s.tryLogin(t.Context(), name, c.other), refusal.BadCredentials)
		}
	})
}

func TestUnknownNameLooksLikeWrongPassword(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		s.register("ana")
		wrong := s.tryLogin(t.Context(), "ana", "duck the queen")
		apptest.Refused(t, wrong, refusal.BadCredentials)
		for _, name := range []string{"nobody", "", "not a name\x00"} {
			require.EqualError(t, s.tryLogin(t.Context(), name, password), wrong.Error())
		}
		// The hash is what takes the time, and each of the five calls ran one.
		require.Contains(t, s.Metrics(t), "corazones_account_hash_seconds_count 5\n")
		require.Contains(t, s.Metrics(t), `corazones_account_logins_total{result="bad_credentials"} 4`)
	})
}

func TestLoginBringsAnOldHashUpToTheCurrentCost(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		ana := s.register("ana")
		s = s.restart("--weak-password-hashes=false")
		require.Equal(t, map[string]int{"OK": 2}, atOnce(2, func(int) error { return s.tryLogin(t.Context(), "ana", password) }))
		s = s.restart()
		s.login("ana")
		s.me(ana)
		require.Regexp(t, `^\$argon2id\$v=19\$m=19456,t=2,p=1\$[^$]{22}\$[^$]{43}$`, s.query(`SELECT password_hash FROM users`)[0])
	})
}

func TestChangePasswordEndsTheOtherSessions(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		here, elsewhere := s.register("ana"), s.login("ana")
		change := func(current, next string) error {
			_, err := s.ChangePassword(here.ctx, &accountv1.ChangePasswordRequest{CurrentPassword: current, NewPassword: next})
			return err
		}
		apptest.Refused(t, change("a wrong guess", "duck the queen"), refusal.BadCredentials)
		apptest.Refused(t, change(password, "short"), refusal.WeakPassword)
		s.refresh(elsewhere)

		require.NoError(t, change(password, "duck the queen"))
		s.requireEnded(elsewhere)
		s.me(s.refresh(here))
		apptest.Refused(t, s.tryLogin(t.Context(), "ana", password), refusal.BadCredentials)
		require.NoError(t, s.tryLogin(t.Context(), "ana", "duck the queen"))
	})
}

func TestNoLoginWithTheOldPasswordOutlivesAChange(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		ana := s.register("ana")
		atOnce(30, func(i int) error {
			if i != 15 {
				return s.tryLogin(t.Context(), "ana", password)
			}
			_, err := s.ChangePassword(ana.ctx, &accountv1.ChangePasswordRequest{CurrentPassword: password, NewPassword: "duck the queen"})
			return err
		})
		require.Len(t, s.query(`SELECT id FROM sessions`), 1)
	})
}

// The race above may go either way. Here the change always comes between the login's hash and its session.
func TestALoginWhosePasswordChangesDuringItsHashIsRefused(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		s.register("ana")
		change, err := s.database().BeginTx(t.Context(), nil)
		require.NoError(t, err)
		_, err = change.ExecContext(t.Context(), `UPDATE users SET password_version = password_version + 1`)
		require.NoError(t, err)
		result := make(chan error, 1)
		go func() { result <- s.tryLogin(t.Context(), "ana", password) }()
		eventually(t, func() bool { return strings.Contains(s.Metrics(t), "corazones_account_hash_seconds_count 2\n") })
		require.NoError(t, change.Commit())
		apptest.Refused(t, <-result, refusal.BadCredentials)
	})
}

func TestDeleteAccountLeavesNothing(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		ana, phone, bea := s.register("ana"), s.login("ana"), s.register("bea")
		s.do("add", ana, bea)
		s.do("add", bea, ana)
		_, err := s.DeleteAccount(ana.ctx, &accountv1.DeleteAccountRequest{Password: "a wrong guess"})
		apptest.Refused(t, err, refusal.BadCredentials)
		_, err = s.DeleteAccount(ana.ctx, &accountv1.DeleteAccountRequest{Password: password})
		require.NoError(t, err)

		s.requireEnded(ana)
		s.requireEnded(phone)
		apptest.Refused(t, s.tryLogin(t.Context(), "ana", password), refusal.BadCredentials)
		found, err := s.cluster().GetUsers(t.Context(), &clusterv1.GetUsersRequest{UserIds: []string{ana.id}})
		require.NoError(t, err)
		require.Empty(t, found.GetUsers())
		require.Equal(t, []string{bea.id}, s.query(`
			SELECT id FROM users UNION SELECT user_id FROM name_shapes UNION SELECT user_id FROM sessions
			UNION SELECT user_id FROM contacts UNION SELECT other_id FROM contacts`))
		require.NotEqual(t, ana.id, s.register("ana").id)
	})
}
