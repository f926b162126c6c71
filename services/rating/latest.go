package rating

import (
	"context"
	"slices"

	"github.com/corazones-online/corazones/internal/platform/paging"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

// ListLatestGames implements the call of that name.
func (s *Service) ListLatestGames(ctx context.Context, req *ratingv1.ListLatestGamesRequest) (*ratingv1.ListLatestGamesResponse, error) {
	after := beforeAllGames
	size, err := paging.Read(req, &after)
	if err != nil {
		return nil, err
	}
	// One read fills the page, unless the first release stored unfinished games here: it did not mark them.
	var games []*ratingv1.Game
	for count := size + 1; len(games) <= size; count = batchSize {
		read, err := s.selectGames(ctx, `
			SELECT format, summary FROM (
				SELECT DISTINCT end_time, table_id FROM rating_seats WHERE NOT private AND NOT unfinished AND (end_time, table_id) < ($1, $2)
				ORDER BY end_time DESC, table_id DESC LIMIT $3
			) latest JOIN rating_games USING (table_id) ORDER BY end_time DESC, latest.table_id DESC`, after.EndTime, after.TableID, count)
		if err != nil {
			return nil, err
		}
		games = slices.DeleteFunc(append(games, read...), func(game *ratingv1.Game) bool { return !finished(game) })
		if len(read) < count {
			break
		}
		after = positionOf(read[count-1])
	}
	games, token := paging.Cut(games, size, positionOf)
	if err := s.fillNames(ctx, games...); err != nil {
		return nil, err
	}
	return &ratingv1.ListLatestGamesResponse{Games: games, NextPageToken: token}, nil
}
