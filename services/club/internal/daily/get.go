package daily

import (
	"context"
	"fmt"
	"math"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/paging"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

// GetDaily implements TournamentService.
func (d *Daily) GetDaily(ctx context.Context, request *tournamentv1.GetDailyRequest) (*tournamentv1.GetDailyResponse, error) {
	caller, today := auth.CallerOf(ctx), dayOf(time.Now())
	after, size, err := readPage(request, today)
	if err != nil {
		return nil, err
	}
	var relations *clusterv1.GetRelationsResponse
	if request.GetPageToken() == "" {
		if relations, err = d.env.Account.GetRelations(ctx, &clusterv1.GetRelationsRequest{UserId: caller.UserID}); err != nil {
			return nil, fmt.Errorf("ask account for friends: %w", err)
		}
	}
	b, err := d.readBoard(ctx, after, size+1, relations.GetFriendIds())
	if err != nil {
		return nil, err
	}
	page, next := paging.Cut(b.page, size, try.position)
	response := &tournamentv1.GetDailyResponse{
		Results: b.results(page), NextPageToken: next, Date: after.Day.String(), EndTime: timestamppb.New(after.Day.end()),
		ResultCount: b.countBelow(math.MaxInt64), FriendResults: b.results(b.friends), OwnState: b.own.state,
	}
	if b.own.state != notStarted {
		response.OwnTableId = b.own.tableID
	}
	if b.own.state == finished {
		response.OwnResult = b.result(b.own)
	}
	if response.Streak, err = d.streakOf(ctx, caller.UserID, today); err != nil {
		return nil, err
	}
	seed, err := d.seedOf(ctx, after.Day, today)
	if seed != nil {
		commitment := engine.Seed(seed).Commitment()
		response.Commitment = commitment[:]
	}
	return response, err
}

// readPage returns where a request's page starts. A token keeps to its day, even if midnight has passed since.
func readPage(request *tournamentv1.GetDailyRequest, today day) (after position, size int, err error) {
	asked, dated := today, strings.TrimSpace(request.GetDate()) != ""
	if dated {
		if asked, err = readDay(request.GetDate(), today); err != nil {
			return after, 0, err
		}
	}
	after = position{Day: asked, Total: math.MinInt64}
	if size, err = paging.Read(request, &after); err == nil && (after.Day < 0 || after.Day > today || dated && after.Day != asked) {
		err = refusal.BadPageToken.New("That page_token is of another day; leave it out to start again.")
	}
	return after, size, err
}
