package account_test

import (
	"context"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/metadata"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

const password = "shoot the moon"

// server is a running process, and a client of its public port.
type server struct {
	accountv1.AccountServiceClient
	*apptest.Server
	t *testing.T
}

func connect(t *testing.T, s *apptest.Server) *server {
	return &server{accountv1.NewAccountServiceClient(apptest.Dial(t, s.GRPC)), s, t}
}

// each runs a test on SQLite and on PostgreSQL.
func each(t *testing.T, test func(*testing.T, *server), args ...string) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, s *apptest.Server) { test(t, connect(t, s)) }, args...)
}

// replicas starts two processes on one PostgreSQL.
func replicas(t *testing.T, args ...string) (a, b *server) {
	t.Parallel()
	args = slices.Concat(apptest.RealStores(t), args)
	return connect(t, apptest.Start(t, args...)), connect(t, apptest.Start(t, args...))
}

func (s *server) cluster() clusterv1.AccountServiceClient {
	return clusterv1.NewAccountServiceClient(s.Operator(s.t, "account"))
}

// database opens the server's own database, with which a test makes time pass or sees what is stored.
func (s *server) database() *sqlstore.DB {
	db := s.openDatabase()
	s.t.Cleanup(func() { require.NoError(s.t, db.Close()) })
	return db
}

func (s *server) openDatabase() (db *sqlstore.DB) {
	var err error
	if s.Config.Database == "" {
		db, err = sqlstore.OpenSQLite(s.t.Context(), filepath.Join(s.Config.Cluster.DataDir, "corazones.db"))
	} else {
		db, err = sqlstore.OpenPostgres(s.t.Context(), s.Config.Database, 2)
	}
	require.NoError(s.t, err)
	return db
}

func (s *server) exec(statement string, args ...any) {
	s.t.Helper()
	db := s.openDatabase()
	_, err := db.ExecContext(s.t.Context(), statement, args...)
	require.NoError(s.t, err)
	require.NoError(s.t, db.Close())
}

func (s *server) query(query string) []string {
	s.t.Helper()
	db := s.openDatabase()
	rows, err := sqlstore.Select(s.t.Context(), db, func(text *string) []any { return []any{text} }, query)
	require.NoError(s.t, err)
	require.NoError(s.t, db.Close())
	return rows
}

// login is one session of a user. Its context carries the access token.
type login struct {
	*accountv1.Session
	id  string
	ctx context.Context
}

func (s *server) use(userID string, session *accountv1.Session) login {
	return login{session, userID, metadata.AppendToOutgoingContext(s.t.Context(), "authorization", "Bearer "+session.GetAccessToken())}
}

func (s *server) tryRegister(ctx context.Context, name, password string) error {
	_, err := s.Register(ctx, &accountv1.RegisterRequest{Username: name, Password: password})
	return err
}

func (s *server) register(name string) login {
	s.t.Helper()
	response, err := s.Register(s.t.Context(), &accountv1.RegisterRequest{Username: name, Password: password})
	require.NoError(s.t, err, "%+q", name)
	return s.use(response.GetUser().GetId(), response.GetSession())
}

func (s *server) tryLogin(ctx context.Context, name, password string) error {
	_, err := s.Login(ctx, &accountv1.LoginRequest{Username: name, Password: password})
	return err
}

func (s *server) login(name string) login {
	s.t.Helper()
	response, err := s.Login(s.t.Context(), &accountv1.LoginRequest{Username: name, Password: password})
	require.NoError(s.t, err, "%+q", name)
	return s.use(response.GetUser().GetId(), response.GetSession())
}

func (s *server) tryRefresh(l login) error {
	_, err := s.Refresh(s.t.Context(), &accountv1.RefreshRequest{RefreshToken: l.GetRefreshToken()})
	return err
}

func (s *server) refresh(l login) login {
	s.t.Helper()
	response, err := s.Refresh(s.t.Context(), &accountv1.RefreshRequest{RefreshToken: l.GetRefreshToken()})
	require.NoError(s.t, err)
	return s.use(l.id, response.GetSession())
}

// me returns a session's user, and so shows that its access token works.
func (s *server) me(l login) *accountv1.User {
	s.t.Helper()
	response, err := s.GetUser(l.ctx, &accountv1.GetUserRequest{})
	require.NoError(s.t, err)
	require.Equal(s.t, l.id, response.GetUser().GetId())
	return response.GetUser()
}

// requireEnded waits until neither token of a session works.
func (s *server) requireEnded(l login) {
	s.t.Helper()
	apptest.Refused(s.t, s.tryRefresh(l), refusal.BadToken)
	eventually(s.t, func() bool {
		_, err := s.SearchUsers(l.ctx, &accountv1.SearchUsersRequest{Prefix: "a"})
		return refusal.BadToken.Matches(err)
	})
}

func eventually(t *testing.T, condition func() bool) {
	t.Helper()
	require.Eventually(t, condition, apptest.Patience, 10*time.Millisecond)
}

// atOnce makes n calls together, and counts them by the reason for their refusal, or under "OK".
func atOnce(n int, call func(i int) error) map[string]int {
	results := make(chan error)
	for i := range n {
		go func() { results <- call(i) }()
	}
	counts := map[string]int{}
	for range n {
		if err := <-results; err == nil {
			counts["OK"]++
		} else {
			counts[refusal.Info(err).GetReason()]++
		}
	}
	return counts
}

// restart stops the server and starts another on its stores.
func (s *server) restart(args ...string) *server {
	s.Stop()
	c := s.Config
	return connect(s.t, apptest.Start(s.t, append(args,
		"--data-dir="+c.Cluster.DataDir, "--database="+c.Database, "--redis="+c.Redis, "--redis-prefix="+c.RedisPrefix)...))
}
