// Package daily is the daily deal: the same four hands for everybody on a UTC day, with one try each.
package daily

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/corazones-online/corazones/internal/platform/role"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
)

// Daily answers the calls about the daily deal.
type Daily struct {
	env   role.Env
	db    *sqlstore.DB
	games *prometheus.CounterVec
}

// New returns the calls.
func New(env role.Env) *Daily {
	games := promauto.With(env.Metrics).NewCounterVec(prometheus.CounterOpts{
		Name: "corazones_club_daily_games_total", Help: "Games of the daily deal, by what happened to them.",
	}, []string{"event"})
	for _, event := range []string{"started", "finished", "given_up"} {
		games.WithLabelValues(event)
	}
	return &Daily{env: env, db: env.SQL, games: games}
}

// Run does the daily deal's background work until ctx ends.
func (d *Daily) Run(ctx context.Context) {
	role.Every(ctx, d.env.Log, "cancel overdue daily games", time.Minute, d.cancelOverdue)
}
