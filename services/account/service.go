// Package account keeps users, their sessions and their friends in SQL, tells every role which
// tokens to trust, and serves the moderators.
//
// A transaction that changes a user, their sessions or their contacts first locks that user's row.
package account

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"sync"
	"time"

	"google.golang.org/grpc"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/role"
	"github.com/corazones-online/corazones/internal/platform/sqllimit"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

//go:embed migrations
var migrations embed.FS

// Options are account's flags.
type Options struct {
	Entry Entry `embed:""`

	WeakPasswordHashes bool `hidden:"" help:"Hash new passwords at almost no cost. Only for tests."`
}

// Service is one replica of account.
type Service struct {
	env     role.Env
	db      *sqlstore.DB
	entry   Entry
	metrics *metrics
	limiter sqllimit.Limiter
	hasher  *hasher
	trust   *trustFeed
	losses  *lossReport
}

// publicAPI has the calls of clients.
type publicAPI struct {
	accountv1.UnimplementedAccountServiceServer
	*Service
}

// clusterAPI has the calls of other roles and of operators.
type clusterAPI struct {
	clusterv1.UnimplementedAccountServiceServer
	*Service
}

// New migrates account's tables and loads the signing keys, of which it makes the first.
func New(ctx context.Context, env role.Env, options Options) (*Service, error) {
	if err := options.Entry.check(); err != nil {
		return nil, err
	}
	if err := env.SQL.Migrate(ctx, "account", migrations); err != nil {
		return nil, err
	}
	cost := standardCost
	if options.WeakPasswordHashes {
		cost = weakCost
		env.Log.Warn("passwords are hashed weakly, which is only fit for tests")
	}
	m := newMetrics(env.Metrics)
	s := &Service{env: env, db: env.SQL, entry: options.Entry, metrics: m, hasher: newHasher(cost, m), trust: newTrustFeed(), losses: newLossReport(env)}
	s.limiter = sqllimit.Limiter{Table: "account_limits", Enabled: env.RateLimit, Refusals: m.rateLimited}
	if err := s.makeFirstKey(ctx); err != nil {
		return nil, fmt.Errorf("cannot make a signing key: %w", err)
	}
	if _, err := s.readTrust(ctx, 0); err != nil {
		return nil, fmt.Errorf("cannot read the signing keys: %w", err)
	}
	return s, nil
}

// Register implements role.Service.
func (s *Service) Register(public, cluster grpc.ServiceRegistrar) {
	accountv1.RegisterAccountServiceServer(public, publicAPI{Service: s})
	accountv1.RegisterModerationServiceServer(public, moderationAPI{Service: s})
	clusterv1.RegisterAccountServiceServer(cluster, clusterAPI{Service: s})
}

// Run implements role.Service.
func (s *Service) Run(ctx context.Context) {
	var workers sync.WaitGroup
	workers.Go(func() { s.followTrust(ctx) })
	workers.Go(func() { role.Every(ctx, s.env.Log, "prune accounts", time.Minute, s.prune) })
	workers.Go(func() { role.Every(ctx, s.env.Log, "report lost data", lossInterval, s.losses.update) })
	workers.Go(func() {
		role.Every(ctx, s.env.Log, "tell lobby of deleted accounts", retellInterval, s.retellDeletions)
	})
	workers.Go(func() {
		role.Every(ctx, s.env.Log, "tell lobby of bans and new names", retellInterval, s.retellChanges)
	})
	workers.Go(func() { role.Every(ctx, s.env.Log, "delete idle guests", time.Minute, s.deleteIdleGuests) })
	workers.Go(func() { role.Every(ctx, s.env.Log, "backfill users", backfillInterval, s.backfillUsers) })
	workers.Wait()
}

// prune deletes the rows that time has made useless.
func (s *Service) prune(ctx context.Context) error {
	olderThan := func(age time.Duration, statement string) error {
		_, err := s.db.ExecContext(ctx, statement, time.Now().Add(-age).UnixMilli())
		return err
	}
	return errors.Join(
		olderThan(refreshLifetime, `DELETE FROM sessions WHERE refresh_time < $1`),
		olderThan(auth.EndedSessionMemory, `DELETE FROM ended_sessions WHERE end_time < $1`),
		olderThan(keyOverlap, `DELETE FROM signing_keys WHERE generation < (SELECT MAX(generation) FROM signing_keys WHERE start_time < $1)`),
		s.limiter.Prune(ctx, s.db),
		olderThan(0, `DELETE FROM muted_names WHERE end_time < $1`),
		olderThan(0, `UPDATE users SET banned = FALSE, ban_end_time = 0 WHERE ban_end_time > 0 AND ban_end_time < $1`),
		olderThan(reportLifetime, `DELETE FROM reports WHERE closed IN (FALSE, TRUE) AND create_micros < CAST($1 AS BIGINT) * 1000`),
		olderThan(auditLifetime, `DELETE FROM audit_log WHERE create_micros < CAST($1 AS BIGINT) * 1000`),
	)
}

// followUpContext is the context for a step that follows a call's real work: it runs even if the
// caller has hung up, and cannot hold the answer back for long.
func followUpContext(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
}
