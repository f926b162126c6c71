package main

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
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
	admin := adminWith(t, "--data-dir", server.Config.Cluster.DataDir)

	require.Equal(t, "-José is banned and logged out.\n", admin(0, "ban", "--", "-JOSÉ"))
	apptest.Refused(t, logIn(password), refusal.Banned)
	admin(0, "unban", "--", name)
	require.NoError(t, logIn(password))

	require.Regexp(t, `^-José is muted until 20\S+Z\.\n$`, admin(0, "mute", "--", name, "90m"))
	require.Regexp(t, `until 21\d\d-`, admin(0, "mute", "--", name, "876000h"))
	require.Equal(t, "-José may chat.\n", admin(0, "unmute", "--", name))
	require.Contains(t, admin(2, "mute", "--", name, "0s"), "unmute")
	admin(2, "mute", "--", name, "soon")

	_, reset, _ := strings.Cut(admin(0, "reset-password", "--", name), "\n")
	require.NoError(t, logIn(strings.TrimSpace(reset)))

	require.Regexp(t, `^Key \w{20} signs from 20\S+Z\.\n$`, admin(0, "rotate-key"))
	require.Equal(t, "corazones: There is no such user; check the id or the name.\n", admin(1, "ban", "nobody"))
}

func TestAdminRunsAClosedServerAndModeratesIt(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t, "--registration=closed")
	admin := adminWith(t, "--data-dir", server.Config.Cluster.DataDir)
	add := func(args ...string) *apptest.Player {
		_, password, _ := strings.Cut(admin(0, append([]string{"add-user"}, args...)...), "\n")
		login, err := accountv1.NewAccountServiceClient(apptest.Dial(t, server.GRPC)).
			Login(t.Context(), &accountv1.LoginRequest{Username: args[0], Password: strings.TrimSpace(password)})
		require.NoError(t, err)
		return (&apptest.Player{ID: login.GetUser().GetId(), Session: login.GetSession()}).At(t, server.GRPC)
	}
	require.Equal(t, "There is no such user.\n", admin(0, "list-users"))
	ana, rude := add("ana"), add("rude")
	add("shark", "--program")
	require.Equal(t, "ana is a moderator.\n", admin(0, "add-moderator", "ANA"))

	_, err := rude.Lobby.SendChat(t.Context(), &lobbyv1.SendChatRequest{Text: "go\taway"})
	require.NoError(t, err)
	_, err = ana.Account.ReportUser(t.Context(), &accountv1.ReportUserRequest{UserId: rude.ID, Text: "\x1b[2Junkind"})
	require.NoError(t, err)
	reports := admin(0, "list-reports")
	require.Regexp(t, `^Report \w{20}, 20\S+Z: ana reports rude \(person\)\n  \[2Junkind\n    20\S+Z  \w+  rude: go away\n`, reports)
	admin(0, "close-report", reports[len("Report "):][:ids.Length])
	require.Equal(t, "There are no such reports.\n", admin(0, "list-reports"))

	require.Contains(t, admin(0, "rename", "rude", "polite"), "polite")
	end, err := time.Parse("polite is banned until "+time.RFC3339+" and logged out.\n", admin(0, "ban", "polite", "1w1.5d", "--reason", "insults"))
	require.NoError(t, err)
	require.WithinDuration(t, time.Now().Add(204*time.Hour), end, apptest.Patience)
	admin(0, "mute", "shark", "7d")
	require.Contains(t, admin(2, "ban", "shark", "for ever"), "such as 30s, 90m, 12h or 7d")
	require.Contains(t, admin(2, "ban", "shark", "0d"), "unban")

	require.Regexp(t, `^ID +SINCE +STATE +NAME\n`+ana.ID+`  \S+  moderator +ana\n.*person, banned until \S+ +polite\n.*program, muted until \S+ +shark\n$`, admin(0, "list-users"))
	require.Regexp(t, `^TIME.*\n\S+  \(shell\)  ban until \S+  polite  insults\n.*rename rude +polite.*\n.*close-report.*\n.*add-user.*\n$`, admin(0, "audit-log", "polite"))
	admin(0, "remove-moderator", ana.ID)

	for i := range listPage {
		admin(0, "add-user", fmt.Sprint("member", i))
	}
	require.Equal(t, 1+3+listPage, strings.Count(admin(0, "list-users"), "\n"))
}
