package rpc

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// Metrics counts and times calls.
type Metrics struct {
	calls    *prometheus.CounterVec
	duration *prometheus.HistogramVec
	streams  *prometheus.GaugeVec
}

// NewMetrics registers the metrics of all of a process's ports.
func NewMetrics(registry prometheus.Registerer) *Metrics {
	with := promauto.With(registry)
	return &Metrics{
		calls: with.NewCounterVec(prometheus.CounterOpts{
			Name: "corazones_rpc_calls_total", Help: "Finished calls and streams, by status code.",
		}, []string{"port", "method", "code"}),
		duration: with.NewHistogramVec(prometheus.HistogramOpts{
			Name: "corazones_rpc_duration_seconds", Help: "How long unary calls took.",
			Buckets: []float64{.001, .005, .025, .1, .25, 1, 5},
		}, []string{"port", "method"}),
		streams: with.NewGaugeVec(prometheus.GaugeOpts{
			Name: "corazones_rpc_streams", Help: "Open streams.",
		}, []string{"port", "method"}),
	}
}

// Measure is the step that records the calls on a port: public or cluster.
func (ms *Metrics) Measure(port string) Step {
	return func(m Method) Handler {
		name := m.Service + "/" + m.Name
		ms.calls.WithLabelValues(port, name, codes.OK.String()) // so that the series exists before the first call
		count := func(err error) error {
			ms.calls.WithLabelValues(port, name, status.Code(err).String()).Inc()
			return err
		}
		if m.Streaming {
			open := ms.streams.WithLabelValues(port, name)
			return func(ctx context.Context, x Exchange) error {
				open.Inc()
				defer open.Dec()
				return count(m.Serve(ctx, x))
			}
		}
		duration := ms.duration.WithLabelValues(port, name)
		return func(ctx context.Context, x Exchange) error {
			start := time.Now()
			err := m.Serve(ctx, x)
			duration.Observe(time.Since(start).Seconds())
			return count(err)
		}
	}
}
