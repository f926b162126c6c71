//go:build linux

package processes

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/rig"
	"github.com/corazones-online/corazones/internal/tools/verify"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// gate passes questions on, but holds the fifth back until there is a file named "go".
// Meanwhile the file "started" has its process id and its environment.
const gate = `n=0
while read -r line; do
	if [ $((n += 1)) = 5 ]; then
		echo "$$ $(command -p env)" > started.tmp && command -p mv started.tmp started
		until [ -e go ]; do command -p sleep 0.02; done
	fi
	printf '%s\n' "$line"
done`

func TestThePythonPlayerOfTheDocsFinishesAGameAcrossRestarts(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	page, err := os.ReadFile("../../docs/bots.md")
	require.NoError(t, err)
	source := regexp.MustCompile(`(?s)cat > first\.py <<'END'\n(.*?)\nEND\n`).FindSubmatch(page)
	require.NotNil(t, source, "docs/bots.md has no first.py")
	dir := r.Dir()
	player := fmt.Sprintf("exec:cd %s && /bin/sh %s | %s %s", dir, r.File("gate", gate), r.Program("python3"), r.File("first.py", string(source[1])))
	awaitGate := func() (pid, environment string) {
		r.Await("the fifth question", func() error {
			started, err := os.ReadFile(filepath.Join(dir, "started"))
			pid, environment, _ = strings.Cut(string(started), " ")
			return err
		})
		require.NoError(t, os.Remove(filepath.Join(dir, "started")))
		return pid, environment
	}

	server := r.Server("corazones")
	server.Start()
	robot, _ := apptest.Program(t, server.GRPC, "robot").WithAPIToken(t, server.GRPC)
	token := robot.Session.GetAccessToken()
	command := r.Process("play", r.Binary(), "play", player, "--target", server.GRPC, "--token-file", r.File("token", token+"\r\n"), "--patience=10m")

	// First the command is stopped in the middle of a hand.
	command.Start()
	pid, environment := awaitGate()
	require.NotContains(t, environment, token)
	own, err := robot.Lobby.GetTable(t.Context(), &lobbyv1.GetTableRequest{})
	require.NoError(t, err)
	command.Stop()
	r.Await("the player's end", func() error {
		if stat, err := os.ReadFile("/proc/" + pid + "/stat"); err == nil && !strings.Contains(string(stat), ") Z ") {
			return errors.New("it is still running")
		}
		return nil
	})

	// Then the server is killed while the player thinks, and is still down when it answers.
	command.Start()
	awaitGate()
	server.Kill()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "go"), nil, 0o600))
	server.Start()
	require.Zero(t, command.Wait(), command.Log())

	require.Contains(t, command.Log(), "table "+own.GetTable().GetId()+": place ")
	require.NotContains(t, command.Log(), token)
	game := robot.Game(t, own.GetTable().GetId())
	require.Equal(t, gamev1.EndReason_END_REASON_FINISHED, game.GetReason())
	require.False(t, game.GetStandings()[0].GetForfeited())
	require.NoError(t, verify.Check(game))
}
