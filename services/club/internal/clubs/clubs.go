// Package clubs has the calls of ClubService.
package clubs

import (
	"context"

	"github.com/corazones-online/corazones/internal/platform/role"
	"github.com/corazones-online/corazones/internal/platform/sqllimit"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
)

// Clubs answers the calls about clubs.
type Clubs struct {
	clubv1.UnimplementedClubServiceServer
}

// New returns the calls.
func New(role.Env, sqllimit.Limiter) *Clubs { return &Clubs{} }

// Run does the clubs' background work until ctx ends.
func (*Clubs) Run(context.Context) {}
