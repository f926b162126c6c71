package live

import (
	"strings"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	"github.com/corazones-online/corazones/services/table/internal/game"
)

type metrics struct {
	moves                         map[storedv1.Actor]prometheus.Counter
	ended                         map[gamev1.EndReason]prometheus.Counter
	takeovers, conflicts, rewinds prometheus.Counter
	delivery                      prometheus.Histogram
	overdue                       prometheus.Gauge
}

func newMetrics(registry prometheus.Registerer) *metrics {
	with := promauto.With(registry)
	counter := func(name, help string) prometheus.Counter {
		return with.NewCounter(prometheus.CounterOpts{Name: name, Help: help})
	}
	moves := with.NewCounterVec(prometheus.CounterOpts{
		Name: "corazones_table_moves_total", Help: "Passes and plays, by who chose them: a person, a bot, or a bot because the clock ran out.",
	}, []string{"by"})
	ended := with.NewCounterVec(prometheus.CounterOpts{Name: "corazones_table_games_ended_total", Help: "Games that have ended."}, []string{"reason"})
	m := &metrics{
		moves: map[storedv1.Actor]prometheus.Counter{
			storedv1.Actor_ACTOR_UNSPECIFIED: moves.WithLabelValues("person"),
			storedv1.Actor_ACTOR_BOT:         moves.WithLabelValues("bot"),
			storedv1.Actor_ACTOR_CLOCK:       moves.WithLabelValues("clock"),
		},
		ended:     map[gamev1.EndReason]prometheus.Counter{},
		takeovers: counter("corazones_table_takeovers_total", "Seats that a bot took over from a person who went away or left."),
		conflicts: counter("corazones_table_commit_conflicts_total", "Commits tried again because the game had moved on."),
		rewinds:   counter("corazones_table_rewinds_total", "Games found to have lost entries in Redis."),
		delivery: with.NewHistogram(prometheus.HistogramOpts{
			Name: "corazones_table_delivery_seconds", Help: "From a move to its being sent on a player's stream.",
			Buckets: []float64{.002, .005, .01, .025, .05, .1, .25, 1, 5},
		}),
		overdue: with.NewGauge(prometheus.GaugeOpts{
			Name: "corazones_table_overdue_seconds", Help: "How long the most overdue game had waited for any replica to claim it.",
		}),
	}
	for number, name := range gamev1.EndReason_name {
		if number != 0 {
			m.ended[gamev1.EndReason(number)] = ended.WithLabelValues(strings.ToLower(strings.TrimPrefix(name, "END_REASON_")))
		}
	}
	return m
}

// count records a step that this replica committed.
func (m *metrics) count(step *game.Step) {
	if step.Entry.GetCards() != 0 {
		m.moves[step.Entry.GetActor()].Inc()
	}
	if step.IsTakeover() {
		m.takeovers.Inc()
	}
	if step.Ended() && !step.ChangesName() {
		m.ended[step.Result.GetReason()].Inc()
	}
}
