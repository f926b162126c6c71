package account

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/corazones-online/corazones/internal/platform/refusal"
)

type metrics struct {
	registrations prometheus.Counter
	guests        prometheus.Counter
	reports       prometheus.Counter
	logins        *prometheus.CounterVec
	rateLimited   *prometheus.CounterVec
	hashQueue     prometheus.Gauge
	hashesRefused prometheus.Counter
	hashSeconds   prometheus.Histogram
	trustReadTime prometheus.Gauge
}

func newMetrics(registry prometheus.Registerer) *metrics {
	with := promauto.With(registry)
	m := &metrics{
		registrations: with.NewCounter(prometheus.CounterOpts{
			Name: "corazones_account_registrations_total", Help: "Users who registered.",
		}),
		guests: with.NewCounter(prometheus.CounterOpts{
			Name: "corazones_account_guests_total", Help: "Guests who came in.",
		}),
		reports: with.NewCounter(prometheus.CounterOpts{
			Name: "corazones_account_reports_total", Help: "Reports made to the moderators.",
		}),
		logins: with.NewCounterVec(prometheus.CounterOpts{
			Name: "corazones_account_logins_total", Help: "Attempts to log in, by result.",
		}, []string{"result"}),
		rateLimited: with.NewCounterVec(prometheus.CounterOpts{
			Name: "corazones_account_rate_limited_total", Help: "Calls that a rate limit refused, by limit.",
		}, []string{"limit"}),
		hashQueue: with.NewGauge(prometheus.GaugeOpts{
			Name: "corazones_account_hash_queue", Help: "Password hashes that are running or waiting to.",
		}),
		hashesRefused: with.NewCounter(prometheus.CounterOpts{
			Name: "corazones_account_hashes_refused_total", Help: "Calls refused because the hash queue was too long.",
		}),
		hashSeconds: with.NewHistogram(prometheus.HistogramOpts{
			Name: "corazones_account_hash_seconds", Help: "Time that a password hash took, without its wait.",
			Buckets: prometheus.ExponentialBuckets(0.01, 2, 8),
		}),
		trustReadTime: with.NewGauge(prometheus.GaugeOpts{
			Name: "corazones_account_trust_read_timestamp_seconds", Help: "When signing keys and ended sessions were last read from SQL.",
		}),
	}
	for _, result := range []string{"ok", "bad_credentials", "banned", "rate_limited", "unavailable"} {
		m.logins.WithLabelValues(result)
	}
	return m
}

func loginResult(err error) string {
	switch {
	case err == nil:
		return "ok"
	case refusal.BadCredentials.Matches(err):
		return "bad_credentials"
	case refusal.Banned.Matches(err):
		return "banned"
	case refusal.RateLimited.Matches(err):
		return "rate_limited"
	default:
		return "unavailable"
	}
}
