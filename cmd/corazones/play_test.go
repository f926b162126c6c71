//go:build unix

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/tlstest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// runPlay runs the command with a player's token, and checks that it does not show it.
func runPlay(t *testing.T, target string, p *apptest.Player, args ...string) (status int, out, errOut string) {
	t.Helper()
	token, file := p.Session.GetAccessToken(), filepath.Join(t.TempDir(), "token")
	require.NoError(t, os.WriteFile(file, []byte(token+"\n"), 0o600))
	var o, e strings.Builder
	status = run(t.Context(), append([]string{"play", "--target", target, "--token-file", file}, args...), &console{out: &o, err: &e})
	require.NotContains(t, o.String()+e.String(), token)
	return status, o.String(), e.String()
}

func TestPlayPrintsEachGameAgainstBots(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	robot := apptest.Program(t, server.GRPC, "robot")
	status, out, errOut := runPlay(t, server.GRPC, robot, "expert:10", "--games=2", "--bots=Easy")
	require.Zero(t, status, errOut)
	require.Empty(t, errOut)
	results := regexp.MustCompile(`(?m)^table (\w+): place [1-4] with \d+ points \(robot \d+, .*\)$`).FindAllStringSubmatch(out, -1)
	require.Len(t, results, 2, out)
	for _, result := range results {
		game := robot.Game(t, result[1])
		require.True(t, game.GetPractice())
		require.Equal(t, gamev1.BotLevel_BOT_LEVEL_EASY, game.GetPlayers()[3].GetBotLevel())
	}
}

func TestPlaySaysInOneLineWhatStopsIt(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	robot, ana := apptest.Program(t, server.GRPC, "robot"), apptest.Register(t, server.GRPC, "ana")
	revoked, tokenID := robot.WithAPIToken(t, server.GRPC)
	_, err := robot.Account.RevokeApiToken(t.Context(), &accountv1.RevokeApiTokenRequest{Id: tokenID})
	require.NoError(t, err)
	opened, err := ana.Lobby.OpenTable(t.Context(), &lobbyv1.OpenTableRequest{})
	require.NoError(t, err)
	authority := tlstest.NewAuthority(t)
	files := authority.Issue(t, "127.0.0.1")
	secure := apptest.Start(t, "--tls-cert="+files.Cert, "--tls-key="+files.Key)

	for _, test := range []struct {
		as   *apptest.Player
		args []string
		want string
	}{
		{robot, []string{"easy", "--table", opened.GetTable().GetId()}, "takes no programs"},
		{robot, []string{"easy", "--table", "ABCD2345"}, "NO_SUCH_TABLE"},
		{ana, []string{"easy", "--ladder"}, "the ladder is for programs"},
		{revoked, []string{"easy"}, "wrong, revoked"},
		{robot, []string{"easy", "--tls"}, "cannot reach a server at " + server.GRPC},
		{robot, []string{"easy", "--target", server.Admin}, "cannot reach a server at " + server.Admin},
		{robot, []string{"easy", "--target", secure.GRPC}, "whether it needs --tls"},
		{robot, []string{"easy", "--target", secure.GRPC, "--tls-ca", authority.File}, "for another server"},
		{robot, []string{"exec:exit 3"}, "exit status 3"},
		{robot, []string{"exec:read -r line; echo 2C"}, "must name three of"},
		{robot, []string{"exec:command -p sleep 600", "--patience=50ms"}, "no answer in 50ms"},
	} {
		status, out, errOut := runPlay(t, server.GRPC, test.as, test.args...)
		require.Equal(t, 1, status, test.args)
		require.Empty(t, out)
		require.Contains(t, errOut, test.want)
		require.Equal(t, 1, strings.Count(errOut, "\n"), errOut)
	}
}

func TestPlayRefusesBadFlags(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	robot := apptest.Program(t, server.GRPC, "robot")
	for args, want := range map[string]string{
		"hard":                          "is not a player",
		"easy --games=0":                "--games",
		"easy --patience=0s":            "--patience",
		"easy --bots=hard":              "--bots",
		"easy --tournament=":            "--tournament",
		"easy --tournament=x --games=2": "--games does not go",
		"easy --table=":                 "--table",
		"easy --table=x --ladder":       "can't be used together",
		"easy --target=127.0.0.1":       "--target",
		"easy --tls-ca=missing.pem":     "--tls-ca",
		"easy --token-file=missing":     "--token-file",
	} {
		status, _, errOut := runPlay(t, server.GRPC, robot, strings.Fields(args)...)
		require.Equal(t, usageStatus, status, args)
		require.Contains(t, errOut, want, args)
	}
}
