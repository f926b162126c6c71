// Package clubs has the calls of ClubService.
package clubs

import (
	"context"
	"errors"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/corazones-online/corazones/internal/platform/role"
	"github.com/corazones-online/corazones/internal/platform/sqllimit"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
)

// Clubs answers the calls about clubs.
type Clubs struct {
	clubv1.UnimplementedClubServiceServer
	env     role.Env
	db      *sqlstore.DB
	limiter sqllimit.Limiter
	created prometheus.Counter
}

// New returns the calls.
func New(env role.Env, limiter sqllimit.Limiter) *Clubs {
	return &Clubs{env: env, db: env.SQL, limiter: limiter, created: promauto.With(env.Metrics).NewCounter(prometheus.CounterOpts{
		Name: "corazones_club_clubs_created_total", Help: "Clubs that were made.",
	})}
}

// Run does the clubs' background work until ctx ends.
func (c *Clubs) Run(ctx context.Context) {
	role.Every(ctx, c.env.Log, "tidy the clubs", time.Minute, func(ctx context.Context) error {
		return errors.Join(c.prune(ctx), c.checkAccounts(ctx))
	})
}

func (c *Clubs) prune(ctx context.Context) error {
	now := time.Now()
	_, seatingsErr := c.db.ExecContext(ctx, `DELETE FROM club_seatings WHERE create_time < $1`, now.Add(-seatingMemory).UnixMilli())
	_, err := c.db.ExecContext(ctx, `DELETE FROM club_departures WHERE leave_micros < $1`, now.Add(-departureMemory).UnixMicro())
	return errors.Join(seatingsErr, err)
}
