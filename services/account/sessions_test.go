package account_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/apptest"
	"github.com/corazones-online/corazones/internal/refusal"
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
