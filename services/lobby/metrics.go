package lobby

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/corazones-online/corazones/services/lobby/internal/presence"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
)

// metrics' gauges describe the whole service, so every replica reports the same: take their max, not their sum.
type metrics struct {
	store                  *store.Store
	online, queue, stopped prometheus.Gauge
	tables                 *prometheus.GaugeVec
	matchWait              prometheus.Histogram
}

func newMetrics(registry prometheus.Registerer, s *store.Store) *metrics {
	with := promauto.With(registry)
	gauge := func(name, help string) prometheus.Gauge {
		return with.NewGauge(prometheus.GaugeOpts{Name: name, Help: help})
	}
	return &metrics{
		store:   s,
		online:  gauge("corazones_players_online", "People with a stream open, over all replicas."),
		queue:   gauge("corazones_match_queue", "People searching for a quick match, over all replicas."),
		stopped: gauge("corazones_new_games_stopped", "1 while an operator has stopped new games."),
		tables: with.NewGaugeVec(prometheus.GaugeOpts{
			Name: "corazones_tables", Help: "Tables that are waiting, playing with a clock or untimed, over all replicas.",
		}, []string{"state"}),
		matchWait: with.NewHistogram(prometheus.HistogramOpts{
			Name: "corazones_match_wait_seconds", Help: "How long a quick match searched before it had a table.",
			Buckets: []float64{0.5, 1, 2, 5, 10, 20, 30, 60, 120, 300},
		}),
	}
}

func (m *metrics) measure(ctx context.Context) error {
	// These are exported even while Redis is down.
	waiting, playing, untimed := m.tables.WithLabelValues("waiting"), m.tables.WithLabelValues("playing"), m.tables.WithLabelValues("untimed")
	totals, err := m.store.Totals(ctx, presence.OnlineSince(m.store.Now()))
	if err != nil {
		return err
	}
	m.online.Set(float64(totals.Online))
	m.queue.Set(float64(totals.Searching))
	m.stopped.Set(float64(totals.Stopped))
	waiting.Set(float64(totals.Waiting))
	playing.Set(float64(totals.Playing))
	untimed.Set(float64(totals.Untimed))
	return nil
}
