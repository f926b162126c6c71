package table_test

import (
	"crypto/sha256"
	"io"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/apptest"
	"github.com/corazones-online/corazones/internal/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

func TestOnePersonFinishesAgainstBots(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		player := apptest.Register(t, server.GRPC, "solo")
		tableID := start(t, server, time.Minute, "", player)
		transcript := apptest.Finish(t, tableID, player)[0]

		result := transcript.Result()
		require.Equal(t, gamev1.EndReason_END_REASON_FINISHED, result.GetReason())
		require.False(t, result.GetRated())
		commitment := sha256.Sum256(result.GetSeed())
		require.Equal(t, commitment[:], transcript[0].GetSnapshot().GetCommitment())
		for _, event := range transcript.Events() {
			if played := event.GetCardPlayed(); played != nil {
				require.Equal(t, played.GetSeat() != gamev1.Seat_SEAT_NORTH, played.GetByBot())
			}
		}
		require.True(t, player.Game(t, tableID).GetPractice())

		late := open(t, player, &tablev1.WatchTableRequest{TableId: tableID})
		require.Equal(t, result.GetSeed(), late.next().GetSnapshot().GetResult().GetSeed())
		require.ErrorIs(t, late.end(), io.EOF)
		require.Len(t, late.seen, 1)
		_, err := player.Table.PlayCard(t.Context(), &tablev1.PlayCardRequest{TableId: tableID, Card: twoOfClubs})
		apptest.Refused(t, err, refusal.GameOver)
	})
}

var twoOfClubs = &gamev1.Card{Rank: gamev1.Rank_RANK_TWO, Suit: gamev1.Suit_SUIT_CLUBS}
