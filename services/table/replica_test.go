package table

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/platform/role"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

// otherRoles stands in for lobby, rating and club, and answers for each table as it is told.
type otherRoles struct {
	clusterv1.LobbyServiceClient
	clusterv1.RatingServiceClient
	clusterv1.ClubServiceClient
	closed, recorded, counted, answers sync.Map // by table id
	draining                           atomic.Bool
}

func (n *otherRoles) CloseTable(_ context.Context, r *clusterv1.CloseTableRequest, _ ...grpc.CallOption) (*clusterv1.CloseTableResponse, error) {
	n.closed.Store(r.GetTableId(), r)
	return nil, nil
}

func (n *otherRoles) RecordGame(_ context.Context, r *clusterv1.RecordGameRequest, _ ...grpc.CallOption) (*clusterv1.RecordGameResponse, error) {
	if err, ok := n.answers.Load(r.GetResult().GetTableId()); ok {
		return nil, err.(error)
	}
	n.recorded.Store(r.GetResult().GetTableId(), r)
	return nil, nil
}

func (n *otherRoles) CountResult(_ context.Context, r *clusterv1.CountResultRequest, _ ...grpc.CallOption) (*clusterv1.CountResultResponse, error) {
	if err, ok := n.answers.Load(r.GetResult().GetTableId()); ok {
		return nil, err.(error)
	}
	n.counted.Store(r.GetResult().GetTableId(), r)
	return nil, nil
}

func (*otherRoles) ReportPresence(context.Context, *clusterv1.ReportPresenceRequest, ...grpc.CallOption) (*clusterv1.ReportPresenceResponse, error) {
	return nil, nil
}

func replica(t testing.TB, store *redisstore.Store, n *otherRoles) *Service {
	env := role.Env{Log: slog.New(slog.DiscardHandler), Metrics: prometheus.NewRegistry(), Redis: store, Lobby: n, Rating: n, Club: n, Draining: n.draining.Load}
	s, err := New(t.Context(), env, Options{TablePartitions: 1})
	require.NoError(t, err)
	var running sync.WaitGroup
	running.Go(func() { s.Run(t.Context()) })
	t.Cleanup(running.Wait)
	return s
}

func eventually(t *testing.T, condition func() bool) {
	t.Helper()
	require.Eventually(t, condition, time.Minute, 10*time.Millisecond)
}

// pipe is a stream whose messages the test takes one at a time.
type pipe struct {
	grpc.ServerStream
	ctx      context.Context
	messages chan *tablev1.WatchTableResponse
	ended    chan error

	sendingUpdate atomic.Bool // Send has been called with one
}

func (p *pipe) Context() context.Context { return p.ctx }

func (p *pipe) Send(m *tablev1.WatchTableResponse) error {
	if m.GetUpdate() != nil {
		p.sendingUpdate.Store(true)
	}
	select {
	case p.messages <- m:
		return nil
	case <-p.ctx.Done():
		return p.ctx.Err()
	}
}

// news returns the next message that is not a heartbeat.
func (p *pipe) news(t testing.TB) *tablev1.WatchTableResponse {
	for {
		select {
		case m := <-p.messages:
			if m.GetHeartbeat() == nil {
				return m
			}
		case err := <-p.ended:
			require.FailNow(t, "the stream ended", "%v", err)
		}
	}
}

func as(ctx context.Context, userID string) context.Context {
	return auth.WithCaller(ctx, auth.Caller{UserID: userID})
}

func watchAs(t testing.TB, s *Service, userID, tableID, cursor string) *pipe {
	ctx, cancel := context.WithTimeout(as(t.Context(), userID), 2*time.Minute)
	t.Cleanup(cancel)
	p := &pipe{ctx: ctx, messages: make(chan *tablev1.WatchTableResponse), ended: make(chan error, 1)}
	go func() { p.ended <- s.WatchTable(&tablev1.WatchTableRequest{TableId: tableID, Cursor: cursor}, p) }()
	return p
}
