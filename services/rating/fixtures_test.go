package rating_test

import (
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/ids"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
)

// rated returns the result of a rated game that has just ended, with its players in their finishing order.
func rated(userIDs ...string) *clusterv1.GameResult {
	result := &clusterv1.GameResult{
		TableId: ids.New(), Reason: gamev1.EndReason_END_REASON_FINISHED, Rated: true,
		StartTime: timestamppb.New(time.Now().Add(-time.Minute)), EndTime: timestamppb.Now(),
	}
	for i, id := range userIDs {
		seat := gamev1.Seat(i + 1)
		result.Players = append(result.Players, &gamev1.Player{Seat: seat, UserId: id})
		result.Standings = append(result.Standings, &gamev1.Standing{Seat: seat, Total: int32(10 + 14*i), Place: int32(i + 1)})
	}
	return result
}
