package table

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/corazones-online/corazones/services/table/internal/gamelog"
)

// gauges are the metrics that describe Redis, so every replica reports the same.
type gauges struct {
	store                      *gamelog.Store
	games, outboxAge, setAside prometheus.Gauge
}

func newGauges(registry prometheus.Registerer, store *gamelog.Store) *gauges {
	gauge := func(name, help string) prometheus.Gauge {
		return promauto.With(registry).NewGauge(prometheus.GaugeOpts{Name: name, Help: help})
	}
	return &gauges{
		store:     store,
		games:     gauge("corazones_table_games", "Games in play, on all replicas."),
		outboxAge: gauge("corazones_table_outbox_age_seconds", "How long the oldest ended game has been overdue at lobby, rating or club."),
		setAside:  gauge("corazones_table_results_set_aside", "Results that rating or club refuses."),
	}
}

func (g *gauges) measure(ctx context.Context) error {
	counts, err := g.store.Count(ctx)
	if err == nil {
		g.games.Set(float64(counts.InPlay))
		g.setAside.Set(float64(counts.SetAside))
		g.outboxAge.Set(counts.OutboxAge.Seconds())
	}
	return err
}
