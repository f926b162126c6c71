package load

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// Latencies are counted in buckets, each 1% wider than the last, from a microsecond to over an hour.
const (
	growth  = 1.01
	buckets = 2300
)

// Report is what happened in the counted time. A move is a pass or a play, and its latency runs from
// its sending until it has been acknowledged and all four players have received it.
type Report struct {
	Moves          int64   `json:"moves"`
	MovesPerSecond float64 `json:"moves_per_second"`
	Errors         int64   `json:"errors"`
	P50            float64 `json:"p50_ms"`
	P99            float64 `json:"p99_ms"`
	StartTime      float64 `json:"start_time"` // Unix seconds
	EndTime        float64 `json:"end_time"`
	FirstError     string  `json:"-"`
}

func (r *Report) String() string {
	return fmt.Sprintf("moves    %d in %.1f s, %.1f a second\nlatency  p50 %.2f ms, p99 %.2f ms\nerrors   %d\n",
		r.Moves, r.EndTime-r.StartTime, r.MovesPerSecond, r.P50, r.P99, r.Errors)
}

// meter counts moves and errors, in the same memory however long the run.
type meter struct {
	counting   atomic.Bool
	latencies  [buckets]atomic.Int64
	errors     atomic.Int64
	firstError atomic.Pointer[string]
}

func (m *meter) record(latency time.Duration) {
	bucket := math.Round(math.Log(max(1, latency.Seconds()*1e6)) / math.Log(growth))
	m.latencies[min(int(bucket), buckets-1)].Add(1)
}

func (m *meter) fail(err error) {
	if err != nil && !errors.Is(err, io.EOF) && m.counting.Load() {
		m.errors.Add(1)
		m.firstError.CompareAndSwap(nil, new(describe(err)))
	}
}

// countCall sits below the client's retries, so it counts every try that fails.
func (m *meter) countCall(
	ctx context.Context, method string, request, response any, conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption,
) error {
	err := invoke(ctx, method, request, response, conn, options...)
	switch {
	case method == lobbyv1.LobbyService_GetTable_FullMethodName && refusal.NoSuchTable.Matches(err): // they sit nowhere
	case refusal.NoSuchGame.Matches(err): // a result is on its way to rating
	default:
		m.failUnlessLeft(ctx, err)
	}
	return err
}

func (m *meter) failUnlessLeft(ctx context.Context, err error) {
	if err != nil && !errors.Is(context.Cause(ctx), errLeftPage) {
		m.fail(err)
	}
}

// countStream counts every stream that fails to open or breaks, though the client resumes it.
func (m *meter) countStream(
	ctx context.Context, desc *grpc.StreamDesc, conn *grpc.ClientConn, method string, open grpc.Streamer, options ...grpc.CallOption,
) (grpc.ClientStream, error) {
	stream, err := open(ctx, desc, conn, method, options...)
	if err != nil {
		m.failUnlessLeft(ctx, err)
		return nil, err
	}
	return countedStream{stream, m}, nil
}

type countedStream struct {
	grpc.ClientStream
	meter *meter
}

func (s countedStream) RecvMsg(message any) error {
	err := s.ClientStream.RecvMsg(message)
	s.meter.failUnlessLeft(s.Context(), err)
	return err
}

func (m *meter) report(start, end time.Time) *Report {
	r := &Report{Errors: m.errors.Load(), StartTime: float64(start.UnixMilli()) / 1e3, EndTime: float64(end.UnixMilli()) / 1e3}
	if first := m.firstError.Load(); first != nil {
		r.FirstError = *first
	}
	for i := range m.latencies {
		r.Moves += m.latencies[i].Load()
	}
	if r.Moves > 0 {
		r.MovesPerSecond = math.Round(10*float64(r.Moves)/end.Sub(start).Seconds()) / 10
		r.P50, r.P99 = m.milliseconds(r.Moves/2), m.milliseconds(r.Moves*99/100)
	}
	return r
}

// milliseconds returns the latency of the move that was slower than rank others.
func (m *meter) milliseconds(rank int64) float64 {
	bucket := 0
	for rank -= m.latencies[0].Load(); rank >= 0; rank -= m.latencies[bucket].Load() {
		bucket++
	}
	return math.Round(math.Pow(growth, float64(bucket))) / 1e3
}
