package rating

import "context"

// TakeCensus spares a test the wait for the next one.
func (s *Service) TakeCensus(ctx context.Context) error { return s.takeCensus(ctx) }
