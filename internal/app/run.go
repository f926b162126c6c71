package app

import (
	"context"
	"errors"
	"net"
	"sync"
	"time"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/role"
	"github.com/corazones-online/corazones/internal/platform/rpc"
)

// finishTime is how long open calls get to finish once the last stream has been handed back.
const finishTime = 3 * time.Second

// Run serves until ctx ends or a port fails, then drains and closes everything.
func (a *App) Run(ctx context.Context) error {
	log := a.env.Log
	serving, fail := context.WithCancelCause(context.Background())
	defer fail(nil)
	var servers, workers sync.WaitGroup
	serve := func(server func(net.Listener) error, listener net.Listener) {
		servers.Go(func() { fail(server(listener)) })
	}

	admin := a.adminServer()
	serve(admin.Serve, a.ports.admin)
	serve(a.local.Serve, a.memory)
	if a.cluster != nil {
		serve(a.cluster.Serve, a.ports.cluster)
	}
	if a.gateway != nil {
		serve(a.gateway.ServeGRPC, a.ports.grpc)
		serve(a.gateway.ServeWeb, a.ports.http)
	}
	if a.ports.redirect != nil {
		serve(func(port net.Listener) error { return a.gateway.ServePlain(port, a.certificate.Redirect()) }, a.ports.redirect)
	}
	if a.ownsDataDir {
		if socket, err := a.bindSocket(); err != nil {
			log.Warn("corazones admin cannot reach this process; try a shorter --data-dir", "error", err)
		} else {
			serve(a.local.Serve, socket)
		}
	}

	// Background work goes on through the drain, since the last calls may need it.
	work, stopWork := context.WithCancel(context.WithoutCancel(ctx))
	for _, s := range a.services {
		workers.Go(func() { s.Run(work) })
	}
	if a.certificate != nil {
		workers.Go(func() { a.certificate.Run(work) })
	}
	if redis := a.env.Redis; redis != nil {
		workers.Go(func() { role.Every(work, log, "read Redis's clock", 10*time.Second, redis.ReadClock) })
	}
	streams := []auth.Streams{a.clusterStreams}
	if a.gateway != nil {
		streams = append(streams, a.gateway.Streams)
	}
	workers.Go(func() { a.trust.Follow(work, a.env.Account, log, streams...) })
	workers.Go(func() {
		select {
		case <-a.trust.Synced():
			if a.gateway != nil {
				a.gateway.Ready() // first, so that a health check never lags behind /readyz
			}
			close(a.ready)
			log.Info("ready", a.describe()...)
		case <-work.Done():
		}
	})

	select {
	case <-ctx.Done():
	case <-serving.Done():
	}
	err := context.Cause(serving) // nil unless a port has failed
	a.draining.Store(true)
	log.Info("stopping")
	a.drain()
	stopWork()
	workers.Wait()
	a.local.Stop()
	err = errors.Join(err, admin.Close())
	servers.Wait()
	return errors.Join(err, a.close())
}

// drain turns new calls away, hands streams back for their clients to resume elsewhere, and lets calls finish.
func (a *App) drain() {
	spread := a.config.DrainTime
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	var stopping, draining sync.WaitGroup
	if a.gateway != nil {
		stopping.Go(func() { a.gateway.Stop(ctx) })
		draining.Go(func() { a.gateway.Drain(spread) })
	}
	if a.cluster != nil {
		stopping.Go(func() { rpc.Stop(ctx, a.cluster) })
		draining.Go(func() { a.clusterStreams.Drain(spread) })
	}
	draining.Wait()
	defer time.AfterFunc(finishTime, cancel).Stop()
	stopping.Wait()
}

func (a *App) describe() []any {
	addrs, roles := a.Addrs(), a.config.Roles
	if a.config.allInOne() {
		roles = []string{"all"}
	}
	attrs := []any{"roles", roles}
	for _, port := range [][2]string{{"grpc", addrs.GRPC}, {"http", addrs.HTTP}, {"redirect", addrs.Redirect}, {"cluster", addrs.Cluster}, {"admin", addrs.Admin}} {
		if port[1] != "" {
			attrs = append(attrs, port[0], port[1])
		}
	}
	return attrs
}
