package gametest

import (
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

// Result is a record as table would report it from a new table: an unrated game of one person against three bots.
func Result(record *ratingv1.Game, seat gamev1.Seat, userID string) *clusterv1.GameResult {
	game := proto.CloneOf(record)
	for _, p := range game.GetPlayers() {
		if p.GetSeat() == seat {
			p.UserId = userID
		} else {
			p.BotLevel = gamev1.BotLevel_BOT_LEVEL_EASY
		}
	}
	return &clusterv1.GameResult{
		TableId: ids.New(), Players: game.GetPlayers(), Rules: game.GetRules(), Standings: game.GetStandings(), Reason: game.GetReason(),
		Seed: game.GetSeed(), Commitment: game.GetCommitment(), Cuts: game.GetCuts(), Hands: game.GetHands(),
		StartTime: timestamppb.Now(), EndTime: timestamppb.Now(),
	}
}
