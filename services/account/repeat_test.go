package account_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

func TestARepeatOfRegisterLogsIn(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		register := func(name, password, requestID string) (*accountv1.RegisterResponse, error) {
			return s.Register(t.Context(), &accountv1.RegisterRequest{Username: name, Password: password, RequestId: requestID})
		}
		require.Equal(t, map[string]int{"OK": 4}, atOnce(4, func(int) error {
			_, err := register("alice", password, "first\x00")
			return err
		}))
		repeat, err := register("alice", password, "first\x00")
		require.NoError(t, err)
		require.Equal(t, []string{repeat.GetUser().GetId()}, s.query(`SELECT id FROM users`))
		s.me(s.use(repeat.GetUser().GetId(), repeat.GetSession()))

		s.register("bea")
		for _, other := range [][2]string{{"alice", "second"}, {"alice", ""}, {"a1ice", "first\x00"}, {"bea", "first\x00"}, {"bea", ""}} {
			_, err = register(other[0], password, other[1])
			apptest.Refused(t, err, refusal.UsernameTaken)
		}

		// It tries passwords within the limits of Login.
		for range 10 {
			_, err = register("alice", "a wrong guess", "first\x00")
			apptest.Refused(t, err, refusal.BadCredentials)
		}
		apptest.Refused(t, s.tryLogin(t.Context(), "alice", "a wrong guess"), refusal.RateLimited)
		_, err = register("alice", password, "first\x00")
		apptest.Refused(t, err, refusal.RateLimited)
	}, "--rate-limit=true")
}

func TestARepeatOfChangePasswordSucceeds(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		ana := s.register("ana")
		change := func(current, next, requestID string) error {
			_, err := s.ChangePassword(ana.ctx, &accountv1.ChangePasswordRequest{CurrentPassword: current, NewPassword: next, RequestId: requestID})
			return err
		}
		require.Equal(t, map[string]int{"OK": 4}, atOnce(4, func(int) error { return change(password, "duck the queen", "first") }))
		require.NoError(t, change(password, "duck the queen", "first"))
		require.NoError(t, s.tryLogin(t.Context(), "ana", "duck the queen"))
		apptest.Refused(t, change(password, "duck the queen", "second"), refusal.BadCredentials)

		require.NoError(t, change("duck the queen", "lead low clubs", ""))
		apptest.Refused(t, change("duck the queen", "lead low clubs", ""), refusal.BadCredentials)
		apptest.Refused(t, change(password, "duck the queen", "first"), refusal.BadCredentials)
	})
}
