package table

import (
	"context"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/redis/go-redis/v9"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
)

type metrics struct {
	moves                         map[storedv1.Actor]prometheus.Counter
	ended                         map[gamev1.EndReason]prometheus.Counter
	takeovers, conflicts, rewinds prometheus.Counter
	delivery, botBudget           prometheus.Histogram
	overdue                       prometheus.Gauge
	// These describe Redis, so every replica reports the same.
	games, outboxAge, setAside prometheus.Gauge
}

func newMetrics(registry prometheus.Registerer) *metrics {
	with := promauto.With(registry)
	counter := func(name, help string) prometheus.Counter {
		return with.NewCounter(prometheus.CounterOpts{Name: name, Help: help})
	}
	gauge := func(name, help string) prometheus.Gauge {
		return with.NewGauge(prometheus.GaugeOpts{Name: name, Help: help})
	}
	moves := with.NewCounterVec(prometheus.CounterOpts{
		Name: "corazones_table_moves_total", Help: "Passes and plays, by who chose them: a person, a bot, or a bot because the clock ran out.",
	}, []string{"by"})
	ended := with.NewCounterVec(prometheus.CounterOpts{Name: "corazones_table_games_ended_total", Help: "Games that have ended."}, []string{"reason"})
	m := &metrics{
		moves: map[storedv1.Actor]prometheus.Counter{
			byPerson: moves.WithLabelValues("person"), byBot: moves.WithLabelValues("bot"), byClock: moves.WithLabelValues("clock"),
		},
		ended:     map[gamev1.EndReason]prometheus.Counter{},
		takeovers: counter("corazones_table_takeovers_total", "Seats that a bot took over from a person who went away or left."),
		conflicts: counter("corazones_table_commit_conflicts_total", "Commits tried again because the game had moved on."),
		rewinds:   counter("corazones_table_rewinds_total", "Games found to have lost entries in Redis."),
		delivery: with.NewHistogram(prometheus.HistogramOpts{
			Name: "corazones_table_delivery_seconds", Help: "From a move to its being sent on a stream.",
			Buckets: []float64{.002, .005, .01, .025, .05, .1, .25, 1, 5},
		}),
		botBudget: with.NewHistogram(prometheus.HistogramOpts{
			Name: "corazones_table_expert_budget_ratio", Help: "The share of its full search that an expert bot's move was given.",
			Buckets: []float64{0, .1, .25, .5, .99},
		}),
		games:     gauge("corazones_table_games", "Games in play, on all replicas."),
		overdue:   gauge("corazones_table_overdue_seconds", "How long the most overdue game had waited for any replica to claim it."),
		outboxAge: gauge("corazones_table_outbox_age_seconds", "How long the oldest ended game has been overdue at lobby or rating."),
		setAside:  gauge("corazones_table_results_set_aside", "Results that rating refuses."),
	}
	for number, name := range gamev1.EndReason_name {
		if number != 0 {
			m.ended[gamev1.EndReason(number)] = ended.WithLabelValues(strings.ToLower(strings.TrimPrefix(name, "END_REASON_")))
		}
	}
	return m
}

// count records a step that this replica committed.
func (m *metrics) count(s *step) {
	if s.entry.GetCards() != 0 {
		m.moves[s.entry.GetActor()].Inc()
	}
	for _, e := range s.events {
		if changed := e.public.GetSeatChanged(); changed != nil && changed.GetStatus() != present {
			m.takeovers.Inc()
		}
	}
	if s.ended() {
		m.ended[s.result.GetReason()].Inc()
	}
}

func (m *metrics) delivered(committed, now time.Time) {
	if !committed.IsZero() {
		m.delivery.Observe(now.Sub(committed).Seconds())
	}
}

// measure reads the gauges that describe Redis.
func (s *Service) measure(ctx context.Context) error {
	pipe := s.env.Redis.Pipeline()
	var games, setAside []*redis.IntCmd
	var firsts []func() (time.Time, error)
	for _, p := range s.partitions {
		games = append(games, pipe.ZCard(ctx, p.schedules[deadlines]))
		setAside = append(setAside, pipe.SCard(ctx, p.setAside))
		firsts = append(firsts, earliest(ctx, pipe, p.undelivered))
	}
	if _, err := pipe.Exec(ctx); err != nil {
		return err
	}
	var age time.Duration
	for _, first := range firsts {
		if due, _ := first(); !due.IsZero() {
			age = max(age, s.env.Redis.Now().Sub(due))
		}
	}
	s.metrics.games.Set(sum(games))
	s.metrics.setAside.Set(sum(setAside))
	s.metrics.outboxAge.Set(age.Seconds())
	return nil
}

func sum(counts []*redis.IntCmd) (total float64) {
	for _, count := range counts {
		total += float64(count.Val())
	}
	return total
}
