//go:build deploy && linux

package deploy_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/rig"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

// follow runs the commands under a heading of docs/backup.md.
func follow(t *testing.T, heading, dir string, env ...string) {
	t.Helper()
	steps := matches("(?s)\n### "+heading+"\n.*?```sh\n(.*?)```", read(t, "docs/backup.md"))
	require.Len(t, steps, 1)
	cmd := command(t, "sh", "-euc", steps[0])
	cmd.Dir, cmd.Env = dir, append(cmd.Env, env...)
	output(t, cmd)
}

// checkRestored expects the player's password, token and finished game to be as they were.
func checkRestored(t *testing.T, p *apptest.Player, finished string) {
	t.Helper()
	retry(t, p.Account.Login, &accountv1.LoginRequest{Username: p.Name, Password: apptest.Password})
	require.Len(t, p.Game(t, finished).GetStandings(), 4)
}

func TestABackupOfTheEmbeddedStoresRestores(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	dir, programs := r.Dir(), r.Dir()
	require.NoError(t, os.Symlink(r.Binary(), filepath.Join(programs, "corazones")))
	require.NoError(t, os.Symlink(r.Program("mv"), filepath.Join(programs, "mv")))
	data := filepath.Join(dir, "corazones-data")
	server := r.Server("corazones", "--data-dir="+data)
	server.Start()
	p, finished := sit(t, server.GRPC)
	finish(t, p, finished)
	playing, inPlay := sit(t, server.GRPC)

	follow(t, "Back up a data directory", dir, "PATH="+programs)
	later := apptest.Register(t, server.GRPC, "later")
	server.Kill()
	follow(t, "Restore a data directory", dir, "PATH="+programs)
	server.Start()

	checkRestored(t, p, finished)
	finish(t, playing, inPlay)
	require.NotEqual(t, later.ID, apptest.Register(t, server.GRPC, "later").ID)
}

func TestABackupOfPostgreSQLRestores(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	dir, lost := r.Dir(), r.Postgres()
	path := "PATH=" + lost.Bin + ":" + os.Getenv("PATH")
	server := r.Server("corazones", "--redis="+r.Redis(rig.RedisOptions{}).URL, "--database="+lost.URL)
	server.Start()
	p, finished := sit(t, server.GRPC)
	finish(t, p, finished)

	follow(t, "Back up PostgreSQL", dir, path, "CORAZONES_DATABASE="+lost.URL)
	server.Kill()
	lost.Kill()
	empty := r.Postgres()
	follow(t, "Restore PostgreSQL", dir, path, "CORAZONES_DATABASE="+empty.URL)
	server.Args = append(server.Args, "--database="+empty.URL, "--redis="+r.Redis(rig.RedisOptions{}).URL)
	server.Start()

	checkRestored(t, p, finished)
	playAGame(t, server.GRPC)
}
