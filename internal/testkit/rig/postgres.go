//go:build linux

package rig

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/prometheus/procfs"
	"github.com/stretchr/testify/require"
)

// Postgres is a PostgreSQL server of the test's own. Kill is its immediate shutdown, which also ends
// its children, and after which it recovers from its log as after a crash.
type Postgres struct {
	*Process
	URL string
	// Bin is the directory of its programs, such as pg_dump.
	Bin string

	addr string
}

// Postgres starts an empty PostgreSQL.
func (r *Rig) Postgres() *Postgres {
	r.t.Helper()
	return r.postgres(r.Addr(), "initdb", "-A", "trust", "-E", "UTF8", "--no-locale")
}

// postgres starts a server on the data directory that one of PostgreSQL's programs makes.
func (r *Rig) postgres(addr, maker string, args ...string) *Postgres {
	t := r.t
	t.Helper()
	initdb, err := filepath.EvalSymlinks(r.Program("initdb", "/usr/lib/postgresql/*/bin/initdb"))
	require.NoError(t, err)
	dir := r.Dir()
	_, port, _ := net.SplitHostPort(addr)
	p := &Postgres{Bin: filepath.Dir(initdb), URL: postgresURL(addr), addr: addr}
	// Only processes die here, never the kernel, so fsync would protect nothing.
	p.Process = r.Process("postgres", filepath.Join(p.Bin, "postgres"), "-D", dir, "-h", r.Host, "-p", port, "-k", "",
		"-c", "fsync=off", "-c", "shared_buffers=16MB")
	p.fatal, p.user = syscall.SIGQUIT, r.postgresUser(dir)
	create := exec.Command(filepath.Join(p.Bin, maker), append(args, "-D", dir, "-U", "postgres", "--no-sync")...)
	create.Dir, create.SysProcAttr = dir, &syscall.SysProcAttr{Credential: p.user}
	output, err := create.CombinedOutput()
	require.NoError(t, err, "%s", output)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "pg_hba.conf"), []byte("host all,replication all 127.0.0.0/8 trust\n"), 0o600))
	p.Ready = func() error { return query(p.URL, "SELECT 1", new(int)) }
	p.Start()
	return p
}

// CPU returns the processor time that the server and its children have used, those that have ended too.
func (p *Postgres) CPU() time.Duration {
	processes, err := procfs.AllProcs()
	require.NoError(p.rig.t, err)
	var ticks int
	for _, process := range processes {
		if stat, err := process.Stat(); err == nil && (stat.PID == p.PID() || stat.PPID == p.PID()) {
			ticks += int(stat.UTime+stat.STime) + stat.CUTime + stat.CSTime
		}
	}
	return time.Duration(ticks) * 10 * time.Millisecond
}

// PgBouncer starts a pooler in transaction mode in front of a server, and returns its URL.
func (r *Rig) PgBouncer(server *Postgres, connections int) string {
	r.t.Helper()
	dir, port := r.Dir(), r.Port()
	_, serverPort, _ := net.SplitHostPort(server.addr)
	config, users := filepath.Join(dir, "pgbouncer.ini"), filepath.Join(dir, "users")
	require.NoError(r.t, os.WriteFile(users, []byte(`"postgres" ""`+"\n"), 0o644))
	require.NoError(r.t, os.WriteFile(config, fmt.Appendf(nil, "[databases]\n* = host=%s port=%s\n[pgbouncer]\n"+
		"listen_addr = %[1]s\nlisten_port = %[3]s\nunix_socket_dir =\nauth_type = trust\nauth_file = %s\n"+
		"pool_mode = transaction\ndefault_pool_size = %d\nserver_round_robin = 1\n", r.Host, serverPort, port, users, connections), 0o644))
	url := postgresURL(net.JoinHostPort(r.Host, port))
	p := r.Process("pgbouncer", r.Program("pgbouncer", "/usr/sbin/pgbouncer"), config)
	p.user, p.Ready = r.postgresUser(dir), func() error { return query(url, "SELECT 1", new(int)) }
	p.Start()
	return url
}

// postgresUser gives a directory to the user postgres if this is root, as whom neither server will run.
func (r *Rig) postgresUser(dir string) *syscall.Credential {
	if os.Getuid() != 0 {
		return nil
	}
	owner, err := user.Lookup("postgres")
	require.NoError(r.t, err)
	uid, _ := strconv.Atoi(owner.Uid)
	gid, _ := strconv.Atoi(owner.Gid)
	require.NoError(r.t, os.Chown(dir, uid, gid))
	return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
}

func postgresURL(hosts string) string {
	return "postgres://postgres@" + hosts + "/postgres?sslmode=disable"
}

// query runs a statement on a connection of its own, and reads its one row if given somewhere to put it.
func query(url, statement string, into ...any) error {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, url+"&default_query_exec_mode=simple_protocol")
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	if len(into) == 0 {
		_, err = conn.Exec(ctx, statement)
		return err
	}
	return conn.QueryRow(ctx, statement).Scan(into...)
}

// Exec runs statements.
func (p *Postgres) Exec(statements string) {
	p.rig.t.Helper()
	require.NoError(p.rig.t, query(p.URL, statements))
}
