package rating

import (
	"context"

	"github.com/corazones-online/corazones/internal/platform/paging"
)

// CountRanks spares a test the wait for the next count.
func (s *Service) CountRanks(ctx context.Context) error { return s.countRanks(ctx) }

// PageBelow returns the token of the leaderboard's page that starts below a rating.
func PageBelow(value float64) string { return paging.Token(position{Value: value}) }
