package rating

import (
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/format"
	"github.com/corazones-online/corazones/internal/platform/ids"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
)

// seedResults returns a rated game and a practice one.
func seedResults() []*clusterv1.GameResult {
	rated := &clusterv1.GameResult{
		TableId: ids.New(), Reason: gamev1.EndReason_END_REASON_FINISHED, Rated: true, EndTime: timestamppb.Now(),
		Hands: []*gamev1.HandRecord{{HandNumber: 1}},
	}
	for seat := gamev1.Seat_SEAT_NORTH; seat <= gamev1.Seat_SEAT_WEST; seat++ {
		rated.Players = append(rated.Players, &gamev1.Player{Seat: seat, UserId: ids.New(), Name: "somebody"})
		rated.Standings = append(rated.Standings, &gamev1.Standing{Seat: seat, Place: int32(seat)})
	}
	practice := proto.CloneOf(rated)
	practice.Rated, practice.Practice = false, true
	for _, p := range practice.Players[1:] {
		p.UserId, p.BotLevel = "", gamev1.BotLevel_BOT_LEVEL_EASY
	}
	return []*clusterv1.GameResult{rated, practice}
}

func FuzzResult(f *testing.F) {
	for _, result := range seedResults() {
		wire, err := proto.Marshal(result)
		require.NoError(f, err)
		f.Add(wire)
	}
	f.Fuzz(func(t *testing.T, wire []byte) {
		result := new(clusterv1.GameResult)
		if proto.Unmarshal(wire, result) != nil {
			return
		}
		game, err := gameOf(result)
		if err != nil {
			return
		}
		var players [4]*player
		for seat, p := range game.GetPlayers() {
			if p.GetUserId() != "" {
				require.Empty(t, p.GetName())
				players[seat] = &player{practice: newcomer}
			}
		}
		if game.GetPractice() {
			game.RatingChanges = movePractice(game, players, outcomesOf(game, result.GetShares()))
			require.Less(t, game.GetRatingChanges()[0].GetAfter().GetDeviation(), newcomer.deviation+tau)
		}
		stored, err := encode(game)
		require.NoError(t, err)
		read, err := stored.decode()
		require.NoError(t, err)
		require.True(t, proto.Equal(game, read))
	})
}

func FuzzStoredGame(f *testing.F) {
	for _, result := range seedResults() {
		game, err := gameOf(result)
		require.NoError(f, err)
		stored, err := encode(game)
		require.NoError(f, err)
		f.Add(stored.format, stored.summary, stored.hands)
		f.Add(uint32(format.Latest+1), stored.summary, stored.hands)
	}
	f.Fuzz(func(t *testing.T, version uint32, summary, hands []byte) {
		game, err := storedGame{version, summary, hands}.decode()
		if err != nil {
			return
		}
		require.LessOrEqual(t, version, uint32(format.Latest))
		stored, err := encode(game)
		require.NoError(t, err)
		again, err := stored.decode()
		require.NoError(t, err)
		require.True(t, proto.Equal(game, again))
	})
}
