package lobby

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// metrics' gauges describe the whole service, so every replica reports the same: take their max, not their sum.
type metrics struct {
	online, queue, stopped prometheus.Gauge
	tables                 *prometheus.GaugeVec
	matchWait              prometheus.Histogram
}

func newMetrics(registry prometheus.Registerer) *metrics {
	with := promauto.With(registry)
	gauge := func(name, help string) prometheus.Gauge {
		return with.NewGauge(prometheus.GaugeOpts{Name: name, Help: help})
	}
	return &metrics{
		online:  gauge("corazones_players_online", "People with a stream open, over all replicas."),
		queue:   gauge("corazones_match_queue", "People searching for a quick match, over all replicas."),
		stopped: gauge("corazones_new_games_stopped", "1 while an operator has stopped new games."),
		tables: with.NewGaugeVec(prometheus.GaugeOpts{
			Name: "corazones_tables", Help: "Tables that are waiting or playing, over all replicas.",
		}, []string{"state"}),
		matchWait: with.NewHistogram(prometheus.HistogramOpts{
			Name: "corazones_match_wait_seconds", Help: "How long a quick match searched before it had a table.",
			Buckets: []float64{0.5, 1, 2, 5, 10, 20, 30, 60, 120, 300},
		}),
	}
}

func (s *Service) measure(ctx context.Context) error {
	keys, pipe := s.store.keys, s.store.redis.Pipeline()
	counts := map[prometheus.Gauge]interface{ Val() int64 }{
		s.metrics.online:  pipe.ZCount(ctx, keys.seen(), score(s.store.onlineSince()), "+inf"),
		s.metrics.queue:   pipe.ZCard(ctx, keys.queue()),
		s.metrics.stopped: pipe.Exists(ctx, keys.stopped()),

		s.metrics.tables.WithLabelValues(stateName(waiting)): pipe.ZCard(ctx, keys.checks(waiting)),
		s.metrics.tables.WithLabelValues(stateName(playing)): pipe.ZCard(ctx, keys.checks(playing)),
	}
	if _, err := pipe.Exec(ctx); err != nil {
		return err
	}
	for gauge, count := range counts {
		gauge.Set(float64(count.Val()))
	}
	return nil
}
