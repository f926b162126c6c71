//go:build linux

package processes

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/rig"
	"github.com/corazones-online/corazones/internal/testkit/storetest"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// releasedBinary builds the last release from this repository's history. Its source is kept in bin/, so that the next
// run finds it in the build cache.
func releasedBinary(t *testing.T) string {
	text, err := os.ReadFile("../released/testdata/commit")
	require.NoError(t, err)
	commit := strings.TrimSpace(string(text))
	storetest.Need(t, exec.Command("git", "cat-file", "-e", commit).Run() == nil, "the repository's history")
	dir, err := filepath.Abs("../../bin/rig/" + commit)
	require.NoError(t, err)
	require.NoError(t, os.MkdirAll(dir, 0o755))
	build := exec.Command("sh", "-c", `git -C ../../.. archive "$0" | tar -x && go build -buildvcs=false -o corazones ./cmd/corazones`, commit)
	build.Dir = dir
	output, err := build.CombinedOutput()
	require.NoError(t, err, "%s", output)
	return filepath.Join(dir, "corazones")
}

func TestTheReleaseAndThisBuildFinishEachOthersGames(t *testing.T) {
	t.Parallel()
	released := releasedBinary(t)
	for direction, releasedReplica := range map[string]int{"upgrade": 0, "rollback": 1} {
		t.Run(direction, func(t *testing.T) {
			r := rig.New(t)
			roles, before, after := r.Plan(2, stores(r, r.Redis(rig.RedisOptions{}).URL)...), rig.Deployment{}, rig.Deployment{}
			for role, replicas := range roles {
				old := replicas[releasedReplica]
				old.Program = released
				// The release has no such flag. It ignores the variable, which the manifests give to every role.
				old.Args = slices.DeleteFunc(old.Args, func(arg string) bool { return strings.HasPrefix(arg, "--club-addr=") })
				old.Env = append(old.Env, "CORAZONES_CLUB_ADDR="+roles["club"][1-releasedReplica].Cluster)
				before[role], after[role] = replicas[:1], replicas[1:]
			}
			delete([]rig.Deployment{before, after}[releasedReplica], "club")
			// The later gateway is there from the start, so that the players keep their connections.
			gateways := roles["gateway"]
			before["gateway"], after["gateway"] = gateways, nil
			before.Start()
			players := apptest.Players(t, gateways[1].GRPC, names...)
			begun := play(t, apptest.Sit(t, shortGame(5*time.Minute), players...), players, midTrick)
			begun.reachStop()
			host := apptest.Register(t, gateways[1].GRPC, "host")
			waiting, err := host.Lobby.OpenTable(t.Context(), &lobbyv1.OpenTableRequest{})
			require.NoError(t, err)

			// Both run. Calls take turns between them, and the players are split between their gateways.
			after.Start()
			mixed := append(apptest.Players(t, gateways[0].GRPC, "Eva", "Femi"), apptest.Players(t, gateways[1].GRPC, "Gil")...)
			for _, p := range mixed {
				_, err := p.Lobby.JoinTable(t.Context(), &lobbyv1.JoinTableRequest{TableId: waiting.GetTable().GetId()})
				require.NoError(t, err)
			}
			play(t, waiting.GetTable().GetId(), append(mixed, host)).finishUnbroken()

			before["gateway"] = gateways[:1]
			for _, s := range before.All() {
				s.Kill()
			}
			require.Len(t, look(t, players[0], begun.id).GetTrick(), 2)
			begun.release()
			begun.finishUnbroken()
			require.False(t, host.Game(t, begun.id).GetRated(), "it is too short")
			require.True(t, host.Game(t, waiting.GetTable().GetId()).GetRated())
			apptest.Eventually(t, func() error {
				_, err := players[0].Lobby.OpenTable(t.Context(), &lobbyv1.OpenTableRequest{})
				return err
			})
		})
	}
}
