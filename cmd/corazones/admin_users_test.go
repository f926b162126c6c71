package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

func TestAdminManagesUsers(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	account := accountv1.NewAccountServiceClient(apptest.Dial(t, server.GRPC))
	const name, password = "-José", "shoot the moon"
	_, err := account.Register(t.Context(), &accountv1.RegisterRequest{Username: name, Password: password})
	require.NoError(t, err)
	logIn := func(password string) error {
		_, err := account.Login(t.Context(), &accountv1.LoginRequest{Username: name, Password: password})
		return err
	}
	admin := func(wantStatus int, args ...string) string {
		var printed strings.Builder
		status := run(t.Context(), append([]string{"admin", "--data-dir", server.Config.Cluster.DataDir}, args...), &console{out: &printed, err: &printed})
		require.Equal(t, wantStatus, status, printed.String())
		return printed.String()
	}

	require.Equal(t, "-José is banned and logged out.\n", admin(0, "ban", "--", "-JOSÉ"))
	apptest.Refused(t, logIn(password), refusal.Banned)
	admin(0, "unban", "--", name)
	require.NoError(t, logIn(password))

	require.Regexp(t, `^-José is muted until 20\S+Z\.\n$`, admin(0, "mute", "--", name, "90m"))
	require.Equal(t, "-José may chat.\n", admin(0, "unmute", "--", name))
	require.Contains(t, admin(2, "mute", "--", name, "0s"), "unmute")
	admin(2, "mute", "--", name, "soon")

	_, reset, _ := strings.Cut(admin(0, "reset-password", "--", name), "\n")
	require.NoError(t, logIn(strings.TrimSpace(reset)))

	require.Regexp(t, `^Key \w{20} signs from 20\S+Z\.\n$`, admin(0, "rotate-key"))
	require.Equal(t, "corazones: There is no such user; check the id or the name.\n", admin(1, "ban", "nobody"))
}
