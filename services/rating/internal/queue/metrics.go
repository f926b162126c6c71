package queue

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

type metrics struct {
	queued     prometheus.Gauge
	made, work prometheus.Counter
	refused    *prometheus.CounterVec
}

func newMetrics(registry prometheus.Registerer) metrics {
	with := promauto.With(registry)
	m := metrics{
		queued: with.NewGauge(prometheus.GaugeOpts{Name: "corazones_reviews_queued", Help: "Reviews that are being made, or wait for their turn."}),
		made:   with.NewCounter(prometheus.CounterOpts{Name: "corazones_reviews_made_total", Help: "Reviews made, each of one seat."}),
		work: with.NewCounter(prometheus.CounterOpts{
			Name: "corazones_reviews_work_seconds_total", Help: "The time for which reviews and tried moves have held a core.",
		}),
		refused: with.NewCounterVec(prometheus.CounterOpts{
			Name: "corazones_reviews_refused_total", Help: "Reviews and tried moves that were refused, by whether the caller's bound or the total was reached.",
		}, []string{"work", "scope"}),
	}
	for _, work := range []string{"review", "try"} {
		m.refused.WithLabelValues(work, "each")
		m.refused.WithLabelValues(work, "total")
	}
	return m
}
