package account_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

func TestNamesWorkHoweverTheyAreTyped(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		for name, typed := range map[string]string{
			"José": "JOSE\u0301\u00A0", "Jose": "ｊｏｓｅ", "Νίκος": "ΝΙΚΟΣ", "Işıl": "IŞIL", "น้ำ": " น้ำ", "99محمد": "\u200F99محمد",
		} {
			owner := s.register(name)
			require.Equal(t, name, s.me(s.login(typed)).GetUsername())
			found, err := s.GetUser(owner.ctx, &accountv1.GetUserRequest{Username: typed})
			require.NoError(t, err)
			require.Equal(t, owner.id, found.GetUser().GetId())
			apptest.Refused(t, s.tryRegister(t.Context(), typed, password), refusal.UsernameTaken)
		}
		apptest.Refused(t, s.tryRegister(t.Context(), "J0se", password), refusal.UsernameTaken)
		apptest.Refused(t, s.tryLogin(t.Context(), "J0se", password), refusal.BadCredentials)
		apptest.Refused(t, s.tryRegister(t.Context(), "an\x00a", password), refusal.BadUsername)
	})
}

func TestARaceForANameHasOneWinner(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		rivals := []string{"alice", "Alice", "a1ice", "AIice", "\u0430lice"}
		require.Equal(t, map[string]int{"OK": 1, "USERNAME_TAKEN": 19}, atOnce(20, func(i int) error {
			return s.tryRegister(t.Context(), rivals[i%len(rivals)], password)
		}))
		require.Len(t, s.query(`SELECT id FROM users`), 1)
	})
}

func TestGetUser(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		ana, bea := s.register("ana"), s.register("Bea")
		for _, request := range []*accountv1.GetUserRequest{{UserId: bea.id}, {Username: "bea"}, {UserId: bea.id, Username: "bea"}} {
			found, err := s.GetUser(ana.ctx, request)
			require.NoError(t, err)
			require.Equal(t, "Bea", found.GetUser().GetUsername())
		}
		for _, request := range []*accountv1.GetUserRequest{
			{UserId: ids.New()}, {UserId: "\x00"}, {Username: "be"}, {Username: "\x00"}, {Username: " "}, {UserId: ana.id, Username: "bea"},
		} {
			_, err := s.GetUser(ana.ctx, request)
			apptest.Refused(t, err, refusal.NoSuchUser)
		}

		found, err := s.cluster().GetUsers(t.Context(), &clusterv1.GetUsersRequest{UserIds: []string{bea.id, "", "\x00", ids.New(), bea.id}})
		require.NoError(t, err)
		require.Len(t, found.GetUsers(), 1)
		require.Equal(t, "Bea", found.GetUsers()[bea.id].GetUsername())
		found, err = s.cluster().GetUsers(t.Context(), &clusterv1.GetUsersRequest{})
		require.NoError(t, err)
		require.Empty(t, found.GetUsers())
		_, err = s.cluster().GetUsers(t.Context(), &clusterv1.GetUsersRequest{UserIds: make([]string, 501)})
		apptest.Refused(t, err, refusal.BadRequest)
	})
}

func TestAReservedNameIsRefusedButItsOwnerStays(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		s.register("badminton")
		s.registerAsFirstRelease("admin", "admin")
		for _, name := range []string{"admin", "Corazones", " Ｍｏｄ１ "} {
			err := s.tryRegister(t.Context(), name, password)
			apptest.Refused(t, err, refusal.UsernameTaken)
			require.Equal(t, "true", refusal.Info(err).GetMetadata()["reserved"])
		}
		require.Equal(t, "admin", s.me(s.login("Admin")).GetUsername())
	})
}
