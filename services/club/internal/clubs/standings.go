package clubs

import (
	"context"

	"github.com/corazones-online/corazones/internal/platform/paging"
	clubv1 "github.com/corazones-online/corazones/pkg/api/club/v1"
	"github.com/corazones-online/corazones/services/club/internal/members"
	"github.com/corazones-online/corazones/services/club/internal/seasons"
)

// maxExported is room for a full club, and for many who have left it.
const maxExported = 5 * maxMembers

// ListSeasonStandings implements ClubService.
func (c *Clubs) ListSeasonStandings(ctx context.Context, request *clubv1.ListSeasonStandingsRequest) (*clubv1.ListSeasonStandingsResponse, error) {
	season, err := c.findSeason(ctx, members.Member, request.GetSeasonId())
	if err != nil {
		return nil, err
	}
	after := seasons.Top
	size, err := paging.Read(request, &after)
	if err != nil {
		return nil, err
	}
	standings, err := c.standings(ctx, season, after, size+1)
	standings, next := paging.Cut(standings, size, seasons.PositionOf)
	return &clubv1.ListSeasonStandingsResponse{Standings: standings, NextPageToken: next}, err
}

// ExportSeason implements ClubService.
func (c *Clubs) ExportSeason(ctx context.Context, request *clubv1.ExportSeasonRequest) (*clubv1.ExportSeasonResponse, error) {
	season, err := c.findSeason(ctx, members.Member, request.GetSeasonId())
	if err != nil {
		return nil, err
	}
	if err := c.pay(ctx, c.db, exports); err != nil {
		return nil, err
	}
	standings, err := c.standings(ctx, season, seasons.Top, maxExported)
	return &clubv1.ExportSeasonResponse{Csv: seasons.CSV(standings)}, err
}

// standings returns some of a season's lines, with their names. A deleted account gives up its place.
func (c *Clubs) standings(ctx context.Context, season *clubv1.Season, after seasons.Position, count int) ([]*clubv1.SeasonStanding, error) {
	for {
		standings, err := seasons.Standings(ctx, c.db, season, after, count)
		if err != nil {
			return nil, err
		}
		var userIDs []string
		for _, s := range standings {
			userIDs = append(userIDs, s.GetUserId())
		}
		found, forgot, err := c.lookUp(ctx, userIDs...)
		for _, s := range standings {
			s.Name, s.Program = found[s.GetUserId()].GetUsername(), found[s.GetUserId()].GetProgram()
		}
		if !forgot {
			return standings, err
		}
	}
}
