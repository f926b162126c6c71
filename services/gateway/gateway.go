// Package gateway offers the public calls as native gRPC on one port, and as gRPC-Web, Connect and a
// WebSocket, beside the browser client, on another.
package gateway

import (
	"context"
	"crypto/tls"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/health"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/reflection"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/role"
	"github.com/corazones-online/corazones/internal/platform/rpc"
)

// Options are the gateway's settings.
type Options struct {
	GRPCListen     string         `name:"grpc-listen" default:":50051" placeholder:"ADDR" help:"Where to serve native gRPC."`
	HTTPListen     string         `name:"http-listen" default:":8080" placeholder:"ADDR" help:"Where to serve the browser client, gRPC-Web and Connect."`
	TrustedProxies []netip.Prefix `placeholder:"CIDR" help:"Proxies whose X-Forwarded-For header is believed."`
	AllowOrigins   []Origin       `placeholder:"ORIGIN" help:"Other sites whose pages may call the HTTP port, such as https://example.org, or *."`
	SlowMove       time.Duration  `default:"100ms" help:"While many moves take longer than this, logins and new games are refused. 0 never refuses."`
}

// Gateway serves the two public ports.
type Gateway struct {
	// Streams are those of both ports.
	Streams *rpc.Streams

	limits  *limits
	offered []string
	health  *health.Server
	grpc    *grpc.Server
	http    *http.Server
	web     http.Handler
	sockets *sockets
	secure  *tls.Config // of the HTTP port, or nil
}

// New returns a gateway to the public methods, which may be local or forwarded. secure may be nil.
// offered names the services that the deployment has, which are all that the health service knows.
func New(options Options, public rpc.Methods, offered []string, trust *auth.Trust, metrics *rpc.Metrics, trace rpc.Step, secure *tls.Config, env role.Env) *Gateway {
	g := &Gateway{
		Streams: rpc.NewStreams(trust, streamsPerUser),
		limits:  newLimits(processCapacity(), env.RateLimit, options.TrustedProxies, env.Metrics),
		offered: offered,
		health:  health.NewServer(),
	}
	g.setHealth(grpc_health_v1.HealthCheckResponse_NOT_SERVING)
	var healthMethods rpc.Methods
	grpc_health_v1.RegisterHealthServer(&healthMethods, g.health)
	methods := slices.Concat(public.With(
		trace,
		metrics.Measure("public"),
		rpc.Errors(env.Log),
		rpc.ObserveOrigin(options.TrustedProxies),
		rpc.TradeAPITokens(newAPITokens(env.Account, trust, g.limits).trade),
		rpc.Authenticate(trust),
		rpc.Abortable,
		g.limits.admit,
		(&overload{slowAfter: options.SlowMove}).shed,
		g.Streams.Track,
	), healthMethods.With(rpc.Abortable, g.limits.admit, g.Streams.Track))
	g.openGRPC(methods, secure)
	g.openHTTP(methods, options.AllowOrigins, trust, secure, env.Log)
	return g
}

func (g *Gateway) openGRPC(methods rpc.Methods, secure *tls.Config) {
	var reflected rpc.Methods
	reflection.Register(reflectionRegistrar{&reflected, g})

	options := []grpc.ServerOption{
		grpc.MaxConcurrentStreams(streamsPerConnection),
		grpc.InTapHandle(paceGRPC),
		grpc.ReadBufferSize(2 * kib),  // requests are small, and connections many
		grpc.WriteBufferSize(8 * kib), // a blocked connection keeps it
		// Each call's deadline is a new header, so a table of past headers only fills, on every connection.
		grpc.HeaderTableSize(0),
		grpc.KeepaliveParams(keepalive.ServerParameters{MaxConnectionIdle: grpcIdleTime, Time: time.Minute, Timeout: deadPeerTime}),
	}
	if secure != nil {
		options = append(options, grpc.Creds(credentials.NewTLS(secure)))
	}
	g.grpc = rpc.NewServer(slices.Concat(methods, reflected.With(rpc.Abortable, g.limits.admit, g.Streams.Track)), options...)
}

// reflectionRegistrar lets reflection describe a server that is made after it.
type reflectionRegistrar struct {
	*rpc.Methods
	gateway *Gateway
}

func (r reflectionRegistrar) GetServiceInfo() map[string]grpc.ServiceInfo {
	return r.gateway.grpc.GetServiceInfo()
}

func (g *Gateway) openHTTP(methods rpc.Methods, origins []Origin, trust *auth.Trust, secure *tls.Config, log *slog.Logger) {
	mux := http.NewServeMux()
	for _, m := range methods {
		mux.Handle(m.Path(), connectHandler(m))
	}
	g.sockets = newSockets(methods, origins, g.limits)
	mux.Handle("GET /socket", g.sockets)
	mux.Handle("GET /.well-known/jwks.json", publishKeys(trust))
	mux.Handle("/", browserClient(noSuchRoute))
	g.web = allowOrigins(origins, webText(mux))
	g.http = &http.Server{
		Handler:           g.limits.limitHTTP(),
		Protocols:         new(http.Protocols),
		ReadHeaderTimeout: headerTime,
		WriteTimeout:      httpErrorTime, // our own handlers lift it
		ConnContext:       withWebConn,
		IdleTimeout:       httpIdleTime,
		MaxHeaderBytes:    rpc.MaxHeaders,
		// By default each of these is 1 MiB.
		HTTP2:    &http.HTTP2Config{MaxReadFrameSize: 16 * kib, MaxReceiveBufferPerStream: 64 * kib, MaxReceiveBufferPerConnection: 128 * kib},
		ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelDebug),
		// It would answer OPTIONS * outside the limits.
		DisableGeneralOptionsHandler: true,
	}
	g.http.Protocols.SetHTTP1(true)
	g.http.Protocols.SetUnencryptedHTTP2(true) // webListener has taken any TLS off
	if g.secure = secure.Clone(); secure != nil {
		g.secure.NextProtos = append([]string{"h2", "http/1.1"}, secure.NextProtos...)
	}
}

// ServeGRPC serves the native gRPC port, which is a TCP one, until Stop.
func (g *Gateway) ServeGRPC(port net.Listener) error { return g.grpc.Serve(listener{port, g.limits}) }

// ServeWeb serves the HTTP port, which is a TCP one, until Stop.
func (g *Gateway) ServeWeb(port net.Listener) error {
	return g.http.Serve(webListener{listener{port, g.limits}, g.secure, g.web})
}

// ServePlain serves another TCP port, without TLS, until Stop. It shares the limits of the other two.
func (g *Gateway) ServePlain(port net.Listener, handler http.Handler) error {
	return g.http.Serve(webListener{listener{port, g.limits}, nil, handler})
}

// Drain hands the streams back within a time, for their clients to open on another gateway.
func (g *Gateway) Drain(within time.Duration) {
	g.sockets.closing.Store(true) // or a client would open its stream again on the same socket
	g.Streams.Drain(within)
}

// Stop turns new calls away, and lets the open ones finish until ctx ends.
func (g *Gateway) Stop(ctx context.Context) {
	g.health.Shutdown()
	var stopping sync.WaitGroup
	stopping.Go(func() { rpc.Stop(ctx, g.grpc) })
	stopping.Go(func() { g.sockets.stop(ctx) })
	if g.http.Shutdown(ctx) != nil {
		_ = g.http.Close()
	}
	stopping.Wait()
}
