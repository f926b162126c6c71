// Package tournaments keeps tournaments, and takes each through its rounds.
package tournaments

import (
	"context"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/role"
	"github.com/corazones-online/corazones/internal/platform/sqllimit"
)

// Tournaments answers the calls about tournaments.
type Tournaments struct{}

// New returns the calls.
func New(role.Env, sqllimit.Limiter) *Tournaments { return &Tournaments{} }

// Count takes the result of a tournament's game.
func (*Tournaments) Count(context.Context, *clusterv1.GameResult) error { return nil }

// Run advances the tournaments until ctx ends.
func (*Tournaments) Run(context.Context) {}
