package rounds

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/store"
)

var stateLabels = map[tournamentv1.TournamentState]string{
	store.Open: "open", store.Running: "running", store.Finished: "finished", store.Cancelled: "cancelled",
}

type metrics struct {
	states           *prometheus.GaugeVec
	overdue, waiting prometheus.Gauge
	seating          prometheus.Histogram
	voids            prometheus.Counter
}

func newMetrics(registerer prometheus.Registerer) metrics {
	with := promauto.With(registerer)
	m := metrics{
		states: with.NewGaugeVec(prometheus.GaugeOpts{Name: "corazones_tournaments", Help: "Tournaments, by state."}, []string{"state"}),
		overdue: with.NewGauge(prometheus.GaugeOpts{
			Name: "corazones_tournament_overdue_seconds", Help: "How long the most overdue step of any tournament has been due.",
		}),
		waiting: with.NewGauge(prometheus.GaugeOpts{
			Name: "corazones_tournament_results_waiting", Help: "Results of duplicate rounds that are over, which rating has not taken.",
		}),
		seating: with.NewHistogram(prometheus.HistogramOpts{
			Name: "corazones_tournament_seating_seconds", Help: "From a round's start until its last table was seated.",
			Buckets: []float64{0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300},
		}),
		voids: with.NewCounter(prometheus.CounterOpts{
			Name: "corazones_tournament_void_games_total", Help: "Games of running tournaments that were lost, stopped or never seated.",
		}),
	}
	for _, label := range stateLabels {
		m.states.WithLabelValues(label)
	}
	return m
}

func (d *Driver) measure(ctx context.Context) error {
	for state, label := range stateLabels {
		count, err := d.store.CountInState(ctx, state)
		if err != nil {
			return err
		}
		d.metrics.states.WithLabelValues(label).Set(float64(count))
	}
	at := now()
	earliest, err := d.store.EarliestDueTime(ctx, at)
	if err != nil {
		return err
	}
	d.metrics.overdue.Set(float64(at-earliest) / 1000)
	waiting, err := d.store.CountUnsealed(ctx)
	if err == nil {
		d.metrics.waiting.Set(float64(waiting))
	}
	return err
}
