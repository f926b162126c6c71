package redisstore

import (
	"context"
	"errors"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/redis/go-redis/v9"
)

// Measure registers the store's latency, errors and pool. Call it before the store is in use.
func (s *Store) Measure(registry prometheus.Registerer) {
	with := promauto.With(registry)
	hook := timer{
		duration: with.NewHistogram(prometheus.HistogramOpts{
			Name: "corazones_redis_duration_seconds", Help: "Round trips to Redis, the wait for a connection included.",
			Buckets: []float64{.00025, .001, .005, .025, .1, .5, 2},
		}),
		failures: with.NewCounter(prometheus.CounterOpts{
			Name: "corazones_redis_errors_total", Help: "Round trips to Redis that failed.",
		}),
	}
	if s.embedded == nil {
		s.AddHook(hook)
	} else { // a hook added to its client would not see the disk's time and failures
		_ = s.UniversalClient.Close()
		s.UniversalClient = s.embedded.Client(hook)
	}
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "corazones_redis_connections", Help: "Connections in the Redis pool."},
		func() float64 { return float64(s.PoolStats().TotalConns) })
	with.NewCounterFunc(prometheus.CounterOpts{Name: "corazones_redis_pool_waits_total", Help: "Commands that had to wait for a connection."},
		func() float64 { return float64(s.PoolStats().WaitCount) })
}

type timer struct {
	duration prometheus.Histogram
	failures prometheus.Counter
}

func (t timer) record(start time.Time, err error) error {
	t.duration.Observe(time.Since(start).Seconds())
	if err != nil && !errors.Is(err, redis.Nil) && !errors.Is(err, context.Canceled) && !errors.Is(err, redis.ErrNoScript) &&
		!redis.HasErrorPrefix(err, "NOSCRIPT") {
		t.failures.Inc()
	}
	return err
}

func (timer) DialHook(next redis.DialHook) redis.DialHook { return next }

func (t timer) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error {
		start := time.Now()
		return t.record(start, next(ctx, cmd))
	}
}

func (t timer) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, cmds []redis.Cmder) error {
		start := time.Now()
		return t.record(start, next(ctx, cmds))
	}
}
