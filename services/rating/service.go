// Package rating stores games that are over, rates and ranks their players, and reviews their decisions.
//
// It knows people by id alone. Names, friends, bans and deletions are account's, and are asked for
// when something is shown, so recording a game needs only the database.
package rating

import (
	"context"
	"embed"
	"errors"
	"log/slog"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"google.golang.org/grpc"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/role"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	"github.com/corazones-online/corazones/services/rating/internal/queue"
)

//go:embed migrations
var migrations embed.FS

// Options say what it takes to be on the leaderboard. By default one game is enough, so that a
// family's server has a board.
type Options struct {
	LeaderboardGames     int32 `default:"1"  help:"Rated games that a player needs to be on the leaderboard."`
	LeaderboardOpponents int32 `default:"3"  help:"Different opponents that a player needs to be on the leaderboard."`
	LeaderboardDays      int32 `default:"30" help:"Days after their last rated game that a player stays on the leaderboard."`
}

// Service is the rating role.
type Service struct {
	ratingv1.UnimplementedRatingServiceServer

	options    Options
	db         *sqlstore.DB
	account    clusterv1.AccountServiceClient
	club       clusterv1.ClubServiceClient
	log        *slog.Logger
	recorded   *prometheus.CounterVec
	rankCounts atomic.Pointer[map[ladder]rankCounts]
	exports    exports
	queue      *queue.Queue
}

// clusterService has the calls that only other roles may make.
type clusterService struct {
	clusterv1.UnimplementedRatingServiceServer
	*Service
}

// New migrates the rating tables and returns the service.
func New(ctx context.Context, env role.Env, options Options) (*Service, error) {
	switch {
	case options.LeaderboardGames < 1:
		return nil, errors.New("--leaderboard-games must be 1 or more")
	case options.LeaderboardOpponents < 0:
		return nil, errors.New("--leaderboard-opponents must be 0 or more")
	case options.LeaderboardDays < 1:
		return nil, errors.New("--leaderboard-days must be 1 or more")
	}
	if err := env.SQL.Migrate(ctx, "rating", migrations); err != nil {
		return nil, err
	}
	s := &Service{
		options: options, db: env.SQL, account: env.Account, club: env.Club, log: env.Log, exports: exports{byUser: map[string]int{}},
		queue: queue.New(runtime.GOMAXPROCS(0), env.Metrics),
		recorded: promauto.With(env.Metrics).NewCounterVec(prometheus.CounterOpts{
			Name: "corazones_games_recorded_total",
			Help: "Games stored, by the rating that they moved: main, practice or none.",
		}, []string{"rating"}),
	}
	for _, rating := range []string{"main", "practice", "none"} {
		s.recorded.WithLabelValues(rating)
	}
	return s, nil
}

// Register implements [role.Service].
func (s *Service) Register(public, cluster grpc.ServiceRegistrar) {
	ratingv1.RegisterRatingServiceServer(public, s)
	clusterv1.RegisterRatingServiceServer(cluster, clusterService{Service: s})
}

// Run keeps the leaderboard current, and lets reviews be made, until ctx ends.
func (s *Service) Run(ctx context.Context) {
	var workers sync.WaitGroup
	workers.Go(func() { s.queue.Run(ctx) })
	workers.Go(func() { role.Every(ctx, s.log, "count the leaderboard", 45*time.Second, s.countRanks) })
	workers.Go(func() {
		// Each process starts somewhere else, so that neither replicas nor restarts neglect the last ids.
		after := ids.New()
		role.Every(ctx, s.log, "sweep the leaderboard", 2*time.Second, func(ctx context.Context) (err error) {
			after, err = s.sweep(ctx, after)
			return err
		})
	})
	workers.Wait()
}
