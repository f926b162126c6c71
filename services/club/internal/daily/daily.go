// Package daily is the daily deal.
package daily

import (
	"context"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/role"
	"github.com/corazones-online/corazones/internal/platform/sqllimit"
)

// Daily answers the calls about the daily deal.
type Daily struct{}

// New returns the calls.
func New(role.Env, sqllimit.Limiter) *Daily { return &Daily{} }

// Count takes the result of a daily game.
func (*Daily) Count(context.Context, *clusterv1.GameResult) error { return nil }

// Run does the daily deal's background work until ctx ends.
func (*Daily) Run(context.Context) {}
