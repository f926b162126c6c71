//go:build deploy && linux

package deploy_test

import (
	"context"
	"net"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/rig"
)

// container is what Compose or Kubernetes would run.
type container struct {
	args []string
	env  map[string]string
}

// stage runs containers as processes, since there is no engine to run them. Only addresses change: each
// port of each container gets one on loopback, so a name or a port that is wrong still leads nowhere.
type stage struct {
	*rig.Rig
	t *testing.T
	// route says which container's port a name's port leads to.
	route func(host, port string) (name, containerPort string)
	addrs map[[2]string]string
}

func newStage(t *testing.T, r *rig.Rig, route func(host, port string) (string, string)) *stage {
	return &stage{r, t, route, map[[2]string]string{}}
}

func (s *stage) addr(name, port string) string {
	key := [2]string{name, port}
	if s.addrs[key] == "" {
		s.addrs[key] = s.Addr()
	}
	return s.addrs[key]
}

func (s *stage) reach(addr string) string {
	host, port, err := net.SplitHostPort(addr)
	require.NoError(s.t, err)
	if host == s.Host {
		return addr
	}
	return s.addr(s.route(host, port))
}

// startStores stands this machine's servers in for the images of Redis and PostgreSQL.
func (s *stage) startStores(redis, postgres container) {
	host, port, _ := net.SplitHostPort(s.addr("redis", "6379"))
	server := s.Process("redis", s.Program(redis.args[0]), slices.Concat(redis.args[1:], []string{"--bind", host, "--port", port, "--dir", s.Dir()})...)
	server.Ready = func() error { return listening(s.addr("redis", "6379")) }
	server.Start()

	// The image makes a user, and a database of the same name.
	database, ctx := s.Postgres(), context.Background()
	conn, err := pgx.Connect(ctx, database.URL)
	require.NoError(s.t, err)
	defer conn.Close(ctx)
	user := postgres.env["POSTGRES_USER"]
	for _, statement := range []string{"CREATE ROLE " + user + " LOGIN", "CREATE DATABASE " + user + " OWNER " + user} {
		_, err = conn.Exec(ctx, statement)
		require.NoError(s.t, err)
	}
	u, err := url.Parse(database.URL)
	require.NoError(s.t, err)
	s.addrs[[2]string{"postgres", "5432"}] = u.Host
}

func listening(addr string) error {
	conn, err := net.Dial("tcp", addr)
	if err == nil {
		_ = conn.Close()
	}
	return err
}

// startRole starts a role, and waits for a page of one of its ports.
func (s *stage) startRole(name string, c container, readyPort, readyPath string) {
	known := map[string]bool{}
	for _, f := range serveFlags() {
		known[f.Envs[0]] = true
	}
	p := s.Process(name, s.Binary(), c.args...)
	for variable, value := range c.env {
		require.True(s.t, known[variable], "%s is not a setting", variable)
		switch {
		case strings.HasSuffix(variable, "_LISTEN"):
			port, everywhere := strings.CutPrefix(value, ":")
			require.True(s.t, everywhere, "nobody could reach %s=%s", variable, value)
			value = s.addr(name, port)
		case strings.HasSuffix(variable, "_ADDR"):
			value = s.reach(value)
		case variable == "CORAZONES_REDIS", variable == "CORAZONES_DATABASE":
			u, err := url.Parse(value)
			require.NoError(s.t, err)
			u.Host = s.reach(u.Host)
			value = u.String()
		}
		p.Env = append(p.Env, variable+"="+value)
	}
	p.Ready = func() error {
		_, err := get("http://" + s.addr(name, readyPort) + readyPath)
		return err
	}
	p.Start()
}

func newSecrets(t *testing.T) map[string]string {
	secrets := map[string]string{}
	for line := range strings.FieldsSeq(output(t, command(t, "deploy/new-secrets"))) {
		name, value, _ := strings.Cut(line, "=")
		secrets[name] = value
	}
	return secrets
}

func TestSecretsAreNewEachTime(t *testing.T) {
	t.Parallel()
	first, second := newSecrets(t), newSecrets(t)
	for name, value := range first {
		require.Regexp(t, "[0-9a-f]{64}", value)
		require.NotEqual(t, value, second[name])
	}
	require.Contains(t, first["CORAZONES_DATABASE"], ":"+first["POSTGRES_PASSWORD"]+"@")
}
