// Package app runs any set of roles in one process. The all-in-one server, a single replica and the tests
// all start here.
package app

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/test/bufconn"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/domain"
	"github.com/corazones-online/corazones/internal/platform/role"
	"github.com/corazones-online/corazones/internal/platform/rpc"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	"github.com/corazones-online/corazones/internal/platform/tracing"
	"github.com/corazones-online/corazones/services/gateway"
)

// App is one process's roles, ports and stores.
type App struct {
	config   Config
	env      role.Env
	registry *prometheus.Registry
	tracer   *tracing.Tracer // nil unless traces are asked for
	trust    *auth.Trust

	ports       ports
	ownsDataDir bool
	disk        *sqlstore.DiskHealth
	services    []role.Service
	gateway     *gateway.Gateway    // nil without that role
	certificate *domain.Certificate // nil without --domain

	// Roles call each other through gRPC even within a process: over memory to local, over TCP to cluster.
	memory         *bufconn.Listener
	local          *grpc.Server
	cluster        *grpc.Server // nil without a cluster port
	clusterStreams *rpc.Streams

	ready    chan struct{}
	draining atomic.Bool
	closers  []func() error
}

// Open binds the ports, connects to the stores and migrates them. Its error is one line for the operator.
// Run must follow if it succeeds.
func Open(ctx context.Context, config Config, log *slog.Logger) (*App, error) {
	if err := config.resolve(); err != nil {
		return nil, err
	}
	a := &App{config: config, registry: prometheus.NewRegistry(), trust: auth.NewTrust(), memory: bufconn.Listen(64 << 10), ready: make(chan struct{})}
	a.registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	a.env = role.Env{Log: log, Metrics: a.registry, RateLimit: config.RateLimit, Draining: a.draining.Load}
	err := a.bind()
	if err == nil {
		a.tracer, err = tracing.Open(ctx, strings.Join(append([]string{"corazones"}, config.Roles...), "-"), log)
		a.atClose(a.tracer.Close)
	}
	if err == nil {
		err = a.openStores(ctx)
	}
	if err == nil && config.Runs(GatewayRole) {
		err = a.openDomain(ctx)
	}
	if err == nil {
		err = a.openRoles(ctx)
	}
	if err == nil && a.env.Redis != nil { // after the roles, whose check of Redis's rights gives better advice
		err = a.env.Redis.ReadClock(ctx)
	}
	if err != nil {
		_ = a.close() // err says more
		return nil, err
	}
	return a, nil
}

func (a *App) openRoles(ctx context.Context) error {
	conns := map[string]*grpc.ClientConn{}
	for _, s := range services() {
		conn, err := a.connect(s.name)
		if err != nil {
			return err
		}
		conns[s.name] = conn
		if !a.config.Runs(s.name) && a.config.Cluster.addr(s.name) == "" {
			a.env.Absent = append(a.env.Absent, s.name)
		}
		a.atClose(conn.Close)
		if s.client != nil {
			s.client(&a.env, conn)
		}
	}

	var public, private, forwarded rpc.Methods
	for _, s := range services() {
		if !a.config.Runs(s.name) {
			var sharding rpc.Sharding
			if s.sharding != nil {
				sharding = s.sharding(a.config.Services)
			}
			for _, service := range s.public {
				forwarded = append(forwarded, rpc.Forward(service, conns[s.name], sharding)...)
			}
			continue
		}
		env := a.env
		env.Log = env.Log.With("role", s.name)
		opened, err := s.open(ctx, env, a.config.Services)
		if err != nil {
			return err
		}
		opened.Register(&public, &private)
		a.services = append(a.services, opened)
	}

	metrics := rpc.NewMetrics(a.registry)
	if a.config.Runs(GatewayRole) {
		secure, err := a.publicTLS()
		if err != nil {
			return err
		}
		a.gateway = gateway.New(a.config.Gateway, slices.Concat(public, forwarded), a.offered(), a.trust, metrics, a.tracer.Public, secure, a.env)
	}
	a.local = rpc.NewServer(private.With(a.tracer.Cluster, metrics.Measure("cluster"), rpc.Errors(a.env.Log)), grpc.WaitForHandlers(true))
	a.clusterStreams = rpc.NewStreams(a.trust, 0)
	if a.ports.cluster == nil {
		return nil
	}
	return a.openClusterPort(public, private, metrics)
}

// offered names the public services whose role is in this process or has an address.
func (a *App) offered() (names []string) {
	for _, s := range services() {
		if !slices.Contains(a.env.Absent, s.name) {
			for _, service := range s.public {
				names = append(names, service.ServiceName)
			}
		}
	}
	return names
}

func (a *App) connect(role string) (*grpc.ClientConn, error) {
	if a.config.Runs(role) {
		return rpc.DialLocal(a.memory.DialContext)
	}
	return a.config.Cluster.dial(role)
}

func (a *App) openClusterPort(public, private rpc.Methods, metrics *rpc.Metrics) error {
	c := &a.config.Cluster
	options := []grpc.ServerOption{grpc.KeepaliveParams(keepalive.ServerParameters{Time: 10 * time.Second, Timeout: 5 * time.Second})}
	if secure, err := serverTLS("cluster-tls", c.ClusterTLSCert, c.ClusterTLSKey); err != nil {
		return err
	} else if secure != nil {
		options = append(options, grpc.Creds(credentials.NewTLS(secure)))
	}
	a.cluster = rpc.NewServer(slices.Concat(
		public.With(rpc.InheritOrigin(), rpc.Authenticate(a.trust), rpc.Abortable, a.clusterStreams.Track),
		private.With(rpc.Abortable, a.clusterStreams.Track),
	).With(
		a.tracer.Cluster,
		metrics.Measure("cluster"),
		rpc.Errors(a.env.Log),
		c.credential().Require,
	), options...)
	return nil
}

// Ready is closed once the process can serve, which is once it can check tokens.
func (a *App) Ready() <-chan struct{} { return a.ready }

func (a *App) atClose(closer func() error) { a.closers = append(a.closers, closer) }

func (a *App) close() (err error) {
	for _, closer := range slices.Backward(a.closers) {
		err = errors.Join(err, closer())
	}
	return err
}
