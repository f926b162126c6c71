//go:build deploy && linux

package deploy_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/rig"
)

// installed is a root directory in which deploy/systemd/install has run.
type installed struct {
	*rig.Rig
	t    *testing.T
	root string
}

func install(t *testing.T) installed {
	r := rig.New(t)
	m := installed{r, t, r.Dir()}
	m.Program("systemd-sysusers")
	m.install()
	return m
}

func (m installed) install() {
	cmd := command(m.t, "deploy/systemd/install", m.Binary())
	cmd.Env = append(cmd.Env, "DESTDIR="+m.root)
	output(m.t, cmd)
}

// setting returns the words of each line of a unit that has the key.
func (m installed) setting(unit, key string) []string {
	return strings.Fields(strings.Join(matches(`(?m)^`+key+`=(.*)$`, read(m.t, "deploy/systemd/"+unit)), " "))
}

// command is what systemd would run for a unit, but within the root directory and without its user and sandbox.
func (m installed) command(unit string, env ...string) *exec.Cmd {
	for _, dir := range m.setting(unit, "StateDirectory") {
		require.NoError(m.t, os.MkdirAll(filepath.Join(m.root, "var/lib", dir), 0o700))
	}
	start := m.setting(unit, "ExecStart")
	cmd := command(m.t, m.root+start[0], start[1:]...)
	cmd.Dir, cmd.Env = m.root+strings.Join(m.setting(unit, "WorkingDirectory"), ""), []string{"PATH=" + m.root + "/usr/local/bin:/usr/bin:/bin"}
	for _, variable := range m.setting(unit, "Environment") {
		cmd.Env = append(cmd.Env, strings.Replace(variable, "=/", "="+m.root+"/", 1))
	}
	cmd.Env = append(cmd.Env, env...)
	return cmd
}

func TestSystemdAcceptsTheUnitsAndFindsThemHardened(t *testing.T) {
	t.Parallel()
	m := install(t)
	analyze := m.Program("systemd-analyze")
	// The units name systemd's own targets.
	require.NoError(t, os.MkdirAll(m.root+"/lib/systemd", 0o755))
	output(t, command(t, "cp", "-R", "/lib/systemd/system", m.root+"/lib/systemd/"))
	complaints, err := command(t, analyze, "verify", "--root="+m.root, "corazones.service", "corazones-backup.service", "corazones-backup.timer").CombinedOutput()
	require.NoError(t, err, "%s", complaints)
	require.Empty(t, string(complaints), "a misspelt key is only a warning")
	// Exposure is from 0 to 100, and a unit that asks for nothing has 96.
	for unit, most := range map[string]string{"corazones.service": "17", "corazones-backup.service": "6"} {
		output(t, command(t, analyze, "security", "--offline=true", "--threshold="+most, "deploy/systemd/"+unit))
	}
	require.Equal(t, []string{"CAP_NET_BIND_SERVICE"}, m.setting("corazones.service", "CapabilityBoundingSet"))

	stop, err := time.ParseDuration(m.setting("corazones.service", "TimeoutStopSec")[0])
	require.NoError(t, err)
	for _, f := range serveFlags() {
		if f.Name == "drain-time" {
			drain, err := time.ParseDuration(f.Default)
			require.NoError(t, err)
			require.Greater(t, stop, 2*drain)
		}
	}
}

func TestAnUpgradeKeepsTheSettings(t *testing.T) {
	t.Parallel()
	m := install(t)
	settings := m.root + m.setting("corazones.service", "EnvironmentFile")[0]
	info, err := os.Stat(settings)
	require.NoError(t, err)
	require.Equal(t, os.FileMode(0o600), info.Mode())
	require.NoError(t, os.WriteFile(settings, []byte("CORAZONES_GUESTS=false\n"), 0o600))
	m.install()
	require.Equal(t, "CORAZONES_GUESTS=false\n", output(t, command(t, "cat", settings)))
	require.Contains(t, output(t, command(t, "cat", m.root+"/etc/passwd")), m.setting("corazones.service", "User")[0]+":x:")

	known := []string{"CORAZONES_KEEP_BACKUPS"}
	for _, f := range serveFlags() {
		known = append(known, f.Envs...)
	}
	require.Subset(t, known, matches(`(CORAZONES_\w+)`, read(t, "deploy/systemd/corazones.env")+read(t, "docs/hosting.md")))
}

func TestTheUnitsCommandsServeAndKeepTheLatestBackups(t *testing.T) {
	t.Parallel()
	m := install(t)
	backups := m.root + "/var/lib/corazones-backups/"
	backUp := func(keep string) error {
		return m.command("corazones-backup.service", "CORAZONES_KEEP_BACKUPS="+keep).Run()
	}
	list := func() []string { return strings.Fields(output(t, command(t, "ls", "-A", backups))) }
	server := m.Server("corazones")
	unit := m.command("corazones.service", "CORAZONES_GRPC_LISTEN="+server.GRPC, "CORAZONES_HTTP_LISTEN="+server.HTTP, "CORAZONES_ADMIN_LISTEN="+server.Admin)
	server.Program, server.Args, server.Env = unit.Path, unit.Args[1:], unit.Env
	server.Start()
	p, finished := sit(t, server.GRPC)
	finish(t, p, finished)

	output(t, m.command("corazones-backup.service"))
	require.NoError(t, os.Rename(backups+list()[0], backups+"kept-by-hand.zip"))
	require.NoError(t, os.Mkdir(backups+".corazones-backup-killed", 0o700))
	require.NoError(t, backUp("2"))
	require.NoError(t, backUp("2"))
	before := list()
	require.NoError(t, backUp("2"))
	after := list()
	require.Equal(t, []string{before[1], after[1], "kept-by-hand.zip"}, after)
	require.NotContains(t, before, after[1])

	server.Stop()
	data := m.root + "/var/lib/corazones"
	for _, keep := range []string{"0", "two", ""} {
		require.Error(t, backUp(keep))
	}
	require.NoError(t, os.RemoveAll(data))
	require.Error(t, backUp("1"), "there is nothing to back up")
	require.Equal(t, after, list(), "a backup that fails removes none")

	output(t, command(t, m.Binary(), "admin", "restore", "--data-dir="+data, backups+after[1]))
	server.Start()
	checkRestored(t, p, finished)
}
