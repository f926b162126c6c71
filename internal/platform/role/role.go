// Package role is the contract between the runner and the services that it runs.
package role

import (
	"context"
	"log/slog"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/time/rate"
	"google.golang.org/grpc"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
)

// Env is what a service is given. The other roles may be in this process or not, and up or not.
type Env struct {
	Log     *slog.Logger
	Metrics prometheus.Registerer
	// A service may use only the store that its entry in the list of roles names. The other may be nil.
	Redis *redisstore.Store
	SQL   *sqlstore.DB

	// There is a client for each role that another role calls.
	Account clusterv1.AccountServiceClient
	Lobby   clusterv1.LobbyServiceClient
	Table   clusterv1.TableServiceClient
	Rating  clusterv1.RatingServiceClient
	Club    clusterv1.ClubServiceClient

	// Absent has the roles that are neither in this process nor given an address.
	Absent []string
	// RateLimit is false when the operator has switched the rate limits off.
	RateLimit bool
	// Draining reports whether the process has begun to stop, and takes no more calls.
	Draining func() bool
}

// Service is any role but the gateway.
type Service interface {
	// Register offers the calls that clients may make, and those that only other roles may.
	Register(public, cluster grpc.ServiceRegistrar)
	// Run does the service's background work, and returns once ctx has ended and the work has stopped.
	Run(ctx context.Context)
}

// Every runs a task now and then at each interval, until ctx ends. A round gets 30 s. A failure is
// logged when it begins and every minute that it lasts, and the next round is its retry.
func Every(ctx context.Context, log *slog.Logger, name string, interval time.Duration, task func(context.Context) error) {
	tick := time.Tick(interval)
	sometimes := rate.Sometimes{Interval: time.Minute}
	for {
		round, cancel := context.WithTimeout(ctx, 30*time.Second)
		err := task(round)
		cancel()
		if err != nil && ctx.Err() == nil {
			sometimes.Do(func() { log.Warn("background work failed, and will be retried", "work", name, "error", err) })
		}
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
	}
}
