package lobby_test

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/alecthomas/kong"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/tap"
	"google.golang.org/grpc/test/bufconn"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/role"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/services/account"
	"github.com/corazones-online/corazones/services/lobby"
	"github.com/corazones-online/corazones/services/rating"
	"github.com/corazones-online/corazones/services/table"
)

// simulation is every role but the gateway and club, on the embedded stores and with no sockets, so that synctest's
// clock drives it. Minutes pass at once, and time.Sleep moves that clock by exactly what it says.
type simulation struct {
	*node // the first, which has every role
	t     *testing.T
	env   role.Env
	users sync.Map // of auth.Caller, by access token
	clubs *node    // runs nothing until addClub
	down  sync.Map // has the calls between roles that fail
	reads commandCount
}

// node stands for one process of a simulation.
type node struct {
	sim      *simulation
	listener *bufconn.Listener
	registry *prometheus.Registry
	killed   atomic.Bool
}

type nodeKey struct{}

func simulate(t *testing.T, test func(*testing.T, *simulation)) {
	synctest.Test(t, func(t *testing.T) {
		db, err := sqlstore.OpenSQLite(t.Context(), filepath.Join(t.TempDir(), "test.db"))
		require.NoError(t, err)
		t.Cleanup(func() { require.NoError(t, db.Close()) })
		live, err := redisstore.OpenEmbedded(t.Context(), db, "")
		require.NoError(t, err)
		t.Cleanup(func() { require.NoError(t, live.Close()) })
		s := &simulation{t: t}
		live.AddHook(killSwitch{})
		live.AddHook(&s.reads)

		s.node, s.clubs = s.newNode(), s.newNode()
		faults := grpc.WithUnaryInterceptor(s.unlessDown)
		conn := s.dial(faults)
		s.env = role.Env{
			Log: slog.New(slog.NewTextHandler(t.Output(), nil)), Redis: live, SQL: db, Draining: func() bool { return false },
			Account: clusterv1.NewAccountServiceClient(conn), Lobby: clusterv1.NewLobbyServiceClient(conn),
			Table: clusterv1.NewTableServiceClient(conn), Rating: clusterv1.NewRatingServiceClient(conn),
			Club: clusterv1.NewClubServiceClient(s.clubs.dial(faults)),
		}
		s.run(open(s.node, account.New, "--weak-password-hashes"), open(s.node, lobby.New), open(s.node, table.New), open(s.node, rating.New))
		test(t, s)
	})
}

func (s *simulation) newNode() *node {
	return &node{sim: s, listener: bufconn.Listen(64 << 10), registry: prometheus.NewRegistry()}
}

// addLobby starts another replica of the lobby.
func (s *simulation) addLobby() *node {
	n := s.newNode()
	n.run(open(n, lobby.New))
	return n
}

// open makes a role for a node, with the options that the flags give it.
func open[O any, S role.Service](n *node, newService func(context.Context, role.Env, O) (S, error), flags ...string) role.Service {
	t, env := n.sim.t, n.sim.env
	env.Metrics = n.registry
	var options O
	_, err := kong.Must(&options).Parse(flags)
	require.NoError(t, err)
	service, err := newService(t.Context(), env, options)
	require.NoError(t, err)
	return service
}

// run serves the roles' calls and does their work until the test ends.
func (n *node) run(services ...role.Service) {
	t := n.sim.t
	server := grpc.NewServer(grpc.WaitForHandlers(true), grpc.InTapHandle(func(ctx context.Context, call *tap.Info) (context.Context, error) {
		if caller, ok := n.sim.users.Load(strings.Join(call.Header.Get("authorization"), "")); ok {
			ctx = auth.WithCaller(ctx, caller.(auth.Caller))
		}
		return context.WithValue(ctx, nodeKey{}, n), nil
	}))
	var workers sync.WaitGroup
	for _, service := range services {
		service.Register(server, server)
		workers.Go(func() { service.Run(context.WithValue(t.Context(), nodeKey{}, n)) })
	}
	workers.Go(func() { _ = server.Serve(n.listener) })
	t.Cleanup(func() {
		server.Stop()
		workers.Wait()
	})
}

func (n *node) dial(options ...grpc.DialOption) *grpc.ClientConn {
	dialer := grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) { return n.listener.DialContext(ctx) })
	return apptest.Dial(n.sim.t, "passthrough:///memory", append(options, dialer)...)
}

// register makes a user whose lobby calls go to this node.
func (n *node) register(name string) person {
	return n.admit(n.account().Register(n.sim.t.Context(), &accountv1.RegisterRequest{Username: name, Password: apptest.Password}))
}

func (n *node) program(name string) person {
	return n.admit(n.account().Register(n.sim.t.Context(), &accountv1.RegisterRequest{Username: name, Password: apptest.Password, Program: true}))
}

func (n *node) guest() person {
	return n.admit(n.account().CreateGuest(n.sim.t.Context(), &accountv1.CreateGuestRequest{}))
}

func (n *node) account() accountv1.AccountServiceClient {
	return accountv1.NewAccountServiceClient(n.sim.dial())
}

// admit does the gateway's part for a new user.
func (n *node) admit(response interface {
	GetUser() *accountv1.User
	GetSession() *accountv1.Session
}, err error,
) person {
	require.NoError(n.sim.t, err)
	user, session := response.GetUser(), response.GetSession()
	n.sim.users.Store("Bearer "+session.AccessToken, auth.Caller{UserID: user.Id, Username: user.Username, Guest: user.Guest, Program: user.Program})
	return n.connect(&apptest.Player{ID: user.Id, Name: user.Username, Session: session})
}

func (n *node) three() (ann, bob, cat person) {
	return n.register("ann"), n.register("bob"), n.register("cat")
}

// connect returns the same user with their lobby calls going to this node.
func (n *node) connect(p *apptest.Player) person {
	token := grpc.WithPerRPCCredentials(apptest.Bearer(p.Session.AccessToken))
	first := n.sim.dial(token)
	return person{t: n.sim.t, patience: time.Hour, Player: &apptest.Player{
		ID: p.ID, Name: p.Name, Session: p.Session, Lobby: lobbyv1.NewLobbyServiceClient(n.dial(token)),
		Account: accountv1.NewAccountServiceClient(first), Table: tablev1.NewTableServiceClient(first),
		Club: clubv1.NewClubServiceClient(n.sim.clubs.dial(token)),
	}}
}

// Metrics returns the page that Prometheus would scrape.
func (n *node) Metrics(testing.TB) string {
	page := httptest.NewRecorder()
	promhttp.HandlerFor(n.registry, promhttp.HandlerOpts{}).ServeHTTP(page, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	return page.Body.String()
}

// kill cuts the node off from Redis, after which it can tidy up no more than a dead process.
func (n *node) kill() { n.killed.Store(true) }

// killSwitch fails the Redis commands of a node that has been killed.
type killSwitch struct{}

func (killSwitch) DialHook(next redis.DialHook) redis.DialHook { return next }

func (killSwitch) ProcessHook(next redis.ProcessHook) redis.ProcessHook { return unlessKilled(next) }

func (killSwitch) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return unlessKilled(next)
}

func unlessKilled[C any](next func(context.Context, C) error) func(context.Context, C) error {
	return func(ctx context.Context, commands C) error {
		if n, ok := ctx.Value(nodeKey{}).(*node); ok && n.killed.Load() {
			return net.ErrClosed
		}
		return next(ctx, commands)
	}
}

func (s *simulation) unlessDown(ctx context.Context, method string, in, out any, conn *grpc.ClientConn, call grpc.UnaryInvoker, o ...grpc.CallOption) error {
	if _, down := s.down.Load(method); down {
		return refusal.Unavailable.New("It is down.")
	}
	return call(ctx, method, in, out, conn, o...)
}

// cut makes a call between roles fail until it is mended.
func (s *simulation) cut(method string) (mend func()) {
	s.down.Store(method, true)
	return func() { s.down.Delete(method) }
}

// cancelGame ends a game as an operator does.
func (s *simulation) cancelGame(tableID string) {
	_, err := s.env.Table.CancelGame(s.t.Context(), &clusterv1.CancelGameRequest{TableId: tableID})
	require.NoError(s.t, err)
}
