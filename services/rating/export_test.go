package rating

import (
	"context"

	"github.com/corazones-online/corazones/internal/platform/paging"
)

// TakeCensus spares a test the wait for the next one.
func (s *Service) TakeCensus(ctx context.Context) error { return s.takeCensus(ctx) }

// PageBelow returns the token of the leaderboard's page that starts below a rating.
func PageBelow(value float64) string {
	_, token := paging.Cut([]position{{Value: value}, {}}, 1, func(p position) position { return p })
	return token
}
