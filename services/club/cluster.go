package club

import (
	"context"
	"fmt"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/format"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/services/club/internal/members"
	"github.com/corazones-online/corazones/services/club/internal/seasons"
)

// clusterCalls are what the other roles tell and ask club.
type clusterCalls struct {
	clusterv1.UnimplementedClubServiceServer
	*Service
}

func (c clusterCalls) CountResult(ctx context.Context, request *clusterv1.CountResultRequest) (*clusterv1.CountResultResponse, error) {
	if err := format.Check(request.GetVersion()); err != nil {
		return nil, fmt.Errorf("a game's result: %w", err)
	}
	var err error
	switch result := request.GetResult(); {
	case !ids.Valid(result.GetTableId()) || len(result.GetPlayers()) != 4 || len(result.GetStandings()) != 4 || !result.GetEndTime().IsValid():
		err = refusal.BadRequest.New("A result needs a table_id, four players, four standings and an end_time.")
	case result.GetOccasion().GetTournamentId() != "":
		err = c.tournaments.Count(ctx, result)
	case result.GetOccasion().GetDailyDate() != "":
		err = c.daily.Count(ctx, result)
	default:
		err = seasons.Count(ctx, c.env.SQL, result)
	}
	return &clusterv1.CountResultResponse{}, err
}

func (c clusterCalls) CheckMember(ctx context.Context, request *clusterv1.CheckMemberRequest) (*clusterv1.CheckMemberResponse, error) {
	if err := members.Require(ctx, c.env.SQL, request.GetClubId(), request.GetUserId(), members.Member); err != nil {
		return nil, err
	}
	rules, err := members.Rules(ctx, c.env.SQL, request.GetClubId())
	return &clusterv1.CheckMemberResponse{Rules: rules}, err
}
