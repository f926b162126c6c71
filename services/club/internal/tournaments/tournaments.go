// Package tournaments has the calls about tournaments. Each checks its request and its caller, and reads or changes the
// store. Package rounds does what follows without a call.
package tournaments

import (
	"context"
	"sync"
	"time"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/role"
	"github.com/corazones-online/corazones/internal/platform/sqllimit"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
	"github.com/corazones-online/corazones/services/club/internal/members"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/rounds"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/store"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/view"
	"github.com/corazones-online/corazones/services/club/internal/tournaments/watch"
)

// The rate limits, each for one user.
var (
	creations = sqllimit.Limit{Name: "tournaments", What: "new tournaments", Burst: 20, Refill: 3 * time.Minute}
	updates   = sqllimit.Limit{Name: "tournament_updates", What: "changes to tournaments", Burst: 30, Refill: 10 * time.Second}
	entries   = sqllimit.Limit{Name: "tournament_entries", What: "entries in tournaments", Burst: 30, Refill: 10 * time.Second}
	exports   = sqllimit.Limit{Name: "tournament_exports", What: "exports of standings", Burst: 10, Refill: 30 * time.Second}
)

var errNotOrganiser = refusal.NotOrganiser.New("Only this tournament's organiser may do this.")

// Tournaments answers the calls about tournaments.
type Tournaments struct {
	env     role.Env
	limiter sqllimit.Limiter
	store   store.Store
	driver  *rounds.Driver
	hub     *watch.Hub
}

// New returns the calls.
func New(env role.Env, limiter sqllimit.Limiter) *Tournaments {
	return &Tournaments{env: env, limiter: limiter, store: store.New(env.SQL), driver: rounds.New(env), hub: watch.New(env)}
}

// Count takes the result of a tournament's game.
func (s *Tournaments) Count(ctx context.Context, result *clusterv1.GameResult) error {
	return s.driver.Count(ctx, result)
}

// Run advances the tournaments and feeds their streams until ctx ends.
func (s *Tournaments) Run(ctx context.Context) {
	var workers sync.WaitGroup
	workers.Go(func() { s.hub.Run(ctx) })
	s.driver.Run(ctx)
	workers.Wait()
}

// about is a request that names a tournament.
type about interface{ GetTournamentId() string }

// load returns a tournament, whether or not the caller may know of it, and the caller without their entry.
func (s *Tournaments) load(ctx context.Context, request about) (*store.Tournament, view.Viewer, error) {
	viewer := view.Viewer{ID: auth.CallerOf(ctx).UserID}
	t, err := s.store.Tournament(ctx, ids.Tidy(request.GetTournamentId()))
	if err == nil {
		viewer.Role, err = members.RoleOf(ctx, s.env.SQL, t.ClubID, viewer.ID)
	}
	return t, viewer, err
}

// find is load for a tournament that the caller may know of.
func (s *Tournaments) find(ctx context.Context, request about) (*store.Tournament, view.Viewer, error) {
	t, viewer, err := s.load(ctx, request)
	if err == nil && !viewer.Sees(t) {
		err = store.ErrNoSuchTournament
	}
	return t, viewer, err
}

// findOwn is load for a tournament that the caller organises.
func (s *Tournaments) findOwn(ctx context.Context, request about) (*store.Tournament, view.Viewer, error) {
	t, viewer, err := s.find(ctx, request)
	if err == nil && !viewer.Organises(t) {
		err = errNotOrganiser
	}
	return t, viewer, err
}

func (s *Tournaments) show(ctx context.Context, t *store.Tournament, viewer view.Viewer) (_ *tournamentv1.Tournament, err error) {
	if viewer.Entry, err = s.store.Entrant(ctx, t.ID, viewer.ID); err != nil {
		return nil, err
	}
	return viewer.Tournament(t, view.Organisers(ctx, s.env.Account, t)), nil
}

// change changes a tournament, and shows it as it then is.
func (s *Tournaments) change(ctx context.Context, id string, viewer view.Viewer, change func(store.Tx, *store.Tournament) error) (*tournamentv1.Tournament, error) {
	t, err := s.driver.Change(ctx, id, change)
	if err != nil {
		return nil, err
	}
	return s.show(ctx, t, viewer)
}
