// Package table plays games: it takes moves, runs clocks and bots, and streams events.
//
// A game is stored as a log in Redis, and nothing else; its state is that log replayed. Any replica can
// append to it, with one script that first checks where the log ends.
package table

import (
	"context"
	"errors"
	"time"

	"golang.org/x/time/rate"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/platform/role"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

// Options are the table service's settings.
type Options struct {
	TablePartitions int `default:"32" help:"Over how many Redis hash tags and channels games are spread. It is fixed by the first start."`
}

// PartitionOf returns the partition of the table that any request to TableService names, given in binary
// form. A gateway routes by it, so that one replica has a game's calls, its streams and its copy.
func (o Options) PartitionOf(request []byte) uint32 {
	var named tablev1.GetHintRequest // it has only the field that they all begin with
	_ = proto.UnmarshalOptions{DiscardUnknown: true}.Unmarshal(request, &named)
	return partitionNumber(named.GetTableId(), o.TablePartitions)
}

// Service is one replica of the table service.
type Service struct {
	tablev1.UnimplementedTableServiceServer
	env        role.Env
	partitions []*partition
	bots       *bots
	outboxes   outboxes
	work       *work
	metrics    *metrics
	// These space out the log's lines, since an outage or a broken database fails every table alike.
	sometimes, refusals rate.Sometimes
}

// New returns a replica, which plays no bots and runs no clocks but its callers' until Run.
func New(ctx context.Context, env role.Env, options Options) (*Service, error) {
	if options.TablePartitions < 1 || options.TablePartitions > 1024 {
		return nil, errors.New("--table-partitions must be from 1 to 1024")
	}
	first := newKeys(env.Redis, 0)
	if err := env.Redis.RequireRights(ctx, first.undelivered, first.channel); err != nil {
		return nil, err
	}
	if err := env.Redis.ReadClock(ctx); err != nil {
		return nil, err
	}
	if err := agreeOnPartitions(ctx, env.Redis, options.TablePartitions); err != nil {
		return nil, err
	}
	s := &Service{env: env, work: newWork(), metrics: newMetrics(env.Metrics)}
	s.sometimes.Interval, s.refusals.Interval = 10*time.Second, time.Second
	s.bots, s.outboxes = newBots(s.metrics), s.newOutboxes()
	for i := range options.TablePartitions {
		s.partitions = append(s.partitions, &partition{store: store{env.Redis, newKeys(env.Redis, i)}, tables: map[string]*table{}})
	}
	return s, nil
}

// Register implements role.Service.
func (s *Service) Register(public, cluster grpc.ServiceRegistrar) {
	tablev1.RegisterTableServiceServer(public, s)
	clusterv1.RegisterTableServiceServer(cluster, clusterService{Service: s})
}

// Run implements role.Service.
func (s *Service) Run(ctx context.Context) {
	every := func(name string, interval time.Duration, chore func(context.Context) error) {
		s.work.start(func(ctx context.Context) { role.Every(ctx, s.env.Log, name, interval, chore) })
	}
	every("read Redis's clock", redisstore.ClockInterval, s.env.Redis.ReadClock)
	// An emptied Redis has forgotten the number, and would let a replica start with another.
	every("record the number of partitions", 10*time.Second, func(ctx context.Context) error {
		return agreeOnPartitions(ctx, s.env.Redis, len(s.partitions))
	})
	every("claim overdue games", botLease/2, s.claimDeadlines)
	every("check quiet games", time.Second, s.checkHeads)
	every("report who is connected", 10*time.Second, s.reportPresence)
	every("measure the games", 5*time.Second, s.measure)
	for _, o := range s.outboxes {
		s.runOutbox(o)
	}
	<-ctx.Done()
	s.work.stop()
}

func (s *Service) change(ctx context.Context, tableID string, decide decision) (game, error) {
	if !ids.Valid(tableID) {
		return game{}, errNoSuchTable
	}
	t := s.use(tableID)
	defer t.release()
	return t.change(ctx, decide)
}

// warn logs a failure that will be retried.
func (s *Service) warn(ctx context.Context, what, tableID string, err error) {
	if ctx.Err() == nil {
		s.sometimes.Do(func() { s.env.Log.Warn(what, "table", tableID, "error", err) })
	}
}
