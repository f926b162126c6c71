// Package club keeps clubs, and runs tournaments and the daily deal.
//
// All its state is in SQL, where it knows people by id alone. It arranges games, lobby seats them, and table tells it
// their results. Any replica can take any step, and each step can be repeated.
package club

import (
	"context"
	"embed"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"google.golang.org/grpc"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/role"
	"github.com/corazones-online/corazones/internal/platform/sqllimit"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
	"github.com/corazones-online/corazones/services/club/internal/clubs"
	"github.com/corazones-online/corazones/services/club/internal/daily"
	"github.com/corazones-online/corazones/services/club/internal/tournaments"
)

//go:embed migrations
var migrations embed.FS

// Service is one replica of club.
type Service struct {
	env         role.Env
	limiter     sqllimit.Limiter
	clubs       *clubs.Clubs
	tournaments *tournaments.Tournaments
	daily       *daily.Daily
}

// tournamentCalls are those of TournamentService, which two packages share.
type tournamentCalls struct {
	*tournaments.Tournaments
	*daily.Daily
	unimplemented
}

// unimplemented puts the generated methods one level deeper than ours, which then hide them.
type unimplemented struct {
	tournamentv1.UnimplementedTournamentServiceServer
}

// New migrates the club's tables and returns the service.
func New(ctx context.Context, env role.Env) (*Service, error) {
	if err := env.SQL.Migrate(ctx, "club", migrations); err != nil {
		return nil, err
	}
	limiter := sqllimit.Limiter{
		Table: "club_limits", Enabled: env.RateLimit,
		Refusals: promauto.With(env.Metrics).NewCounterVec(prometheus.CounterOpts{
			Name: "corazones_club_rate_limited_total", Help: "Calls that club refused, by the rate limit that they met.",
		}, []string{"limit"}),
	}
	return &Service{
		env: env, limiter: limiter, clubs: clubs.New(env, limiter), tournaments: tournaments.New(env, limiter), daily: daily.New(env),
	}, nil
}

// Register implements [role.Service].
func (s *Service) Register(public, cluster grpc.ServiceRegistrar) {
	clubv1.RegisterClubServiceServer(public, s.clubs)
	tournamentv1.RegisterTournamentServiceServer(public, tournamentCalls{Tournaments: s.tournaments, Daily: s.daily})
	clusterv1.RegisterClubServiceServer(cluster, clusterCalls{Service: s})
}

// Run implements [role.Service].
func (s *Service) Run(ctx context.Context) {
	var workers sync.WaitGroup
	workers.Go(func() { s.clubs.Run(ctx) })
	workers.Go(func() { s.tournaments.Run(ctx) })
	workers.Go(func() { s.daily.Run(ctx) })
	role.Every(ctx, s.env.Log, "prune rate limits", time.Minute, func(ctx context.Context) error { return s.limiter.Prune(ctx, s.env.SQL) })
	workers.Wait()
}
