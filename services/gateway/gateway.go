// Package gateway is the public door. It offers the public calls as native gRPC on one port, and as
// gRPC-Web and Connect, beside the browser client, on another.
package gateway

import (
	"context"
	"crypto/tls"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/health"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/reflection"

	"github.com/corazones-online/corazones/internal/auth"
	"github.com/corazones-online/corazones/internal/rpc"
)

const (
	streamsPerUser = 16
	// vanishTime is how long a client may leave us unanswered before its connection is dropped.
	vanishTime = 20 * time.Second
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

	health *health.Server
	grpc   *grpc.Server
	http   *http.Server
}

// New returns a gateway to the public methods, which may be local or forwarded. secure may be nil.
func New(options Options, public rpc.Methods, trust *auth.Trust, metrics *rpc.Metrics, trace rpc.Step, secure *tls.Config, log *slog.Logger) *Gateway {
	g := &Gateway{Streams: rpc.NewStreams(trust, streamsPerUser), health: health.NewServer()}
	for _, m := range public {
		g.health.SetServingStatus(m.Service, grpc_health_v1.HealthCheckResponse_SERVING)
	}
	public = public.With(
		trace,
		metrics.Measure("public"),
		rpc.Errors(log),
		rpc.ObserveOrigin(options.TrustedProxies),
		rpc.Authenticate(trust),
		(&overload{slowAfter: options.SlowMove}).shed,
		g.Streams.Track,
	)
	var checks rpc.Methods
	grpc_health_v1.RegisterHealthServer(&checks, g.health)
	public = append(public, checks.With(g.Streams.Track)...)

	serverOptions := []grpc.ServerOption{
		grpc.MaxConcurrentStreams(1024),
		// Each call's deadline is a new header, so a table of past headers only fills, on every connection.
		grpc.HeaderTableSize(0),
		grpc.KeepaliveParams(keepalive.ServerParameters{Time: time.Minute, Timeout: vanishTime}),
	}
	if secure != nil {
		serverOptions = append(serverOptions, grpc.Creds(credentials.NewTLS(secure)))
	}
	g.grpc = rpc.NewServer(public, serverOptions...)
	reflection.Register(g.grpc)

	mux := http.NewServeMux()
	for _, m := range public {
		mux.Handle(m.Path(), connectHandler(m))
	}
	mux.Handle("GET /.well-known/jwks.json", publishKeys(trust))
	mux.Handle("/", browserClient(noSuchRoute))
	g.http = &http.Server{
		Handler:           allowOrigins(options.AllowOrigins, mux),
		TLSConfig:         secure.Clone(),
		Protocols:         new(http.Protocols),
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    16 << 10,
		ConnState:         dropIfVanished,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelDebug),
	}
	g.http.Protocols.SetHTTP1(true)
	g.http.Protocols.SetHTTP2(true)
	g.http.Protocols.SetUnencryptedHTTP2(true)
	return g
}

// ServeGRPC serves the native gRPC port until Stop.
func (g *Gateway) ServeGRPC(listener net.Listener) error { return g.grpc.Serve(listener) }

// ServeWeb serves the HTTP port until Stop.
func (g *Gateway) ServeWeb(listener net.Listener) error {
	if g.http.TLSConfig != nil {
		return g.http.ServeTLS(listener, "", "")
	}
	return g.http.Serve(listener)
}

// Stop turns new calls away, and lets the open ones finish until ctx ends.
func (g *Gateway) Stop(ctx context.Context) {
	g.health.Shutdown()
	var stopping sync.WaitGroup
	stopping.Go(func() { rpc.Stop(ctx, g.grpc) })
	if g.http.Shutdown(ctx) != nil {
		_ = g.http.Close()
	}
	stopping.Wait()
}
