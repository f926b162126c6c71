// Package table plays games: it takes moves, runs clocks and bots, and streams events.
//
// A game is stored as a log in Redis, and nothing else; its state is that log replayed. Any replica can
// append to it, with one script that first checks where the log ends.
package table

import (
	"context"
	"slices"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/role"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/services/table/internal/bots"
	"github.com/corazones-online/corazones/services/table/internal/gamelog"
	"github.com/corazones-online/corazones/services/table/internal/live"
)

// presenceBatch is the most users that lobby takes in one report.
const presenceBatch = 1000

// Options are the table service's settings.
type Options struct {
	TablePartitions int `default:"32" help:"Over how many Redis hash tags and channels games are spread. It is fixed by the first start."`
}

// PartitionOf returns the partition of the table that any request to TableService names, given in binary
// form. A gateway routes by it, so that one replica has a game's calls, its streams and its copy.
func (o Options) PartitionOf(request []byte) uint32 {
	var named tablev1.GetHintRequest // it has only the field that they all begin with
	_ = proto.UnmarshalOptions{DiscardUnknown: true}.Unmarshal(request, &named)
	return gamelog.PartitionOf(named.GetTableId(), o.TablePartitions)
}

// Service is one replica of the table service.
type Service struct {
	tablev1.UnimplementedTableServiceServer
	env      role.Env
	store    *gamelog.Store
	games    *live.Games
	bots     *bots.Bots
	outboxes outboxes
	gauges   *gauges
}

// New returns a replica, which plays no bots and runs no clocks but its callers' until Run.
func New(ctx context.Context, env role.Env, options Options) (*Service, error) {
	store, err := gamelog.Open(ctx, env.Redis, options.TablePartitions)
	if err != nil {
		return nil, err
	}
	s := &Service{env: env, store: store, bots: bots.New(env.Metrics), outboxes: newOutboxes(env, store), gauges: newGauges(env.Metrics, store)}
	s.games = live.New(env, store, s.bots, s.outboxes.offer)
	return s, nil
}

// Register implements role.Service.
func (s *Service) Register(public, cluster grpc.ServiceRegistrar) {
	tablev1.RegisterTableServiceServer(public, s)
	clusterv1.RegisterTableServiceServer(cluster, clusterService{Service: s})
}

// Run implements role.Service.
func (s *Service) Run(ctx context.Context) {
	var parts sync.WaitGroup
	every := func(name string, interval time.Duration, chore func(context.Context) error) {
		parts.Go(func() { role.Every(ctx, s.env.Log, name, interval, chore) })
	}
	every("record the number of partitions", 10*time.Second, s.store.AgreeOnPartitions)
	every("report who is connected", 10*time.Second, s.reportPresence)
	every("measure the games", 5*time.Second, s.gauges.measure)
	for _, o := range s.outboxes {
		parts.Go(func() { o.Run(ctx) })
	}
	s.games.Run(ctx)
	parts.Wait()
}

// reportPresence tells lobby who has a stream here, which keeps their waiting seat and shows them online.
func (s *Service) reportPresence(ctx context.Context) error {
	for batch := range slices.Chunk(s.games.Viewers(), presenceBatch) {
		if _, err := s.env.Lobby.ReportPresence(ctx, &clusterv1.ReportPresenceRequest{UserIds: batch}); err != nil {
			return err
		}
	}
	return nil
}
