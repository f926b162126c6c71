//go:build linux

package rig

import (
	"context"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
)

// Postgres is a PostgreSQL server of the test's own. Kill is its immediate shutdown, which also ends
// its children, and after which it recovers from its log as after a crash.
type Postgres struct {
	*Process
	URL string
	// Bin is the directory of its programs, such as pg_dump.
	Bin string
}

// Postgres starts an empty PostgreSQL.
func (r *Rig) Postgres() *Postgres {
	t := r.t
	t.Helper()
	initdb, err := filepath.EvalSymlinks(r.Program("initdb", "/usr/lib/postgresql/*/bin/initdb"))
	require.NoError(t, err)
	dir, port := r.Dir(), r.Port()
	p := &Postgres{Bin: filepath.Dir(initdb), URL: "postgres://postgres@" + net.JoinHostPort(r.Host, port) + "/postgres?sslmode=disable"}
	// Only processes die here, never the kernel, so fsync would protect nothing.
	p.Process = r.Process("postgres", filepath.Join(p.Bin, "postgres"), "-D", dir, "-h", r.Host, "-p", port, "-k", "",
		"-c", "fsync=off", "-c", "shared_buffers=16MB")
	p.fatal = syscall.SIGQUIT
	if os.Getuid() == 0 { // it refuses to run as root
		owner, err := user.Lookup("postgres")
		require.NoError(t, err)
		uid, _ := strconv.Atoi(owner.Uid)
		gid, _ := strconv.Atoi(owner.Gid)
		require.NoError(t, os.Chown(dir, uid, gid))
		p.user = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
	}
	create := exec.Command(initdb, "-D", dir, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
	create.Dir, create.SysProcAttr = dir, &syscall.SysProcAttr{Credential: p.user}
	output, err := create.CombinedOutput()
	require.NoError(t, err, "%s", output)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "pg_hba.conf"), []byte("host all all 127.0.0.0/8 trust\n"), 0o600))

	p.Ready = func() error {
		conn, err := pgx.Connect(context.Background(), p.URL)
		if err != nil {
			return err
		}
		return conn.Close(context.Background())
	}
	p.Start()
	return p
}
