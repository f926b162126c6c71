package api_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/tools/verify"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	tournamentv1 "github.com/corazones-online/corazones/pkg/api/tournament/v1"
)

// The games here stop after a trick, since three experts take seconds over a whole one.
func TestTheDailyDealIsSealedFromWhoeverHasYetToPlayIt(t *testing.T) {
	t.Parallel()
	if untilMidnight := time.Until(time.Now().Truncate(24 * time.Hour).Add(24 * time.Hour)); untilMidnight < apptest.Patience {
		time.Sleep(untilMidnight) // or the seal would end during the test
	}
	server := apptest.Start(t)
	players := apptest.Players(t, server.GRPC, "early", "late")
	firstID, _ := tryDaily(t, players[0])
	first := players[0].Game(t, firstID)
	known := clues{"table_id": {firstID}, "user_id": {players[0].ID}, "csv": {false, true}}
	own, err := players[0].Rating.GetReview(t.Context(), &ratingv1.GetReviewRequest{TableId: firstID})
	require.NoError(t, err)
	known["seat"], known["hand_number"] = []any{own.GetReview().GetSeat().Number()}, []any{int32(1)}
	secrets := map[string][]byte{"seed": first.GetSeed()}

	// One of the questions is PlayDaily, so the second round of them comes from somebody whose own game has begun.
	late, visitor := &snoop{Player: players[1]}, &snoop{Player: &apptest.Player{Conn: apptest.Dial(t, server.GRPC)}}
	for _, s := range []*snoop{late, late, visitor} {
		s.askEverything(t, known)
		require.Empty(t, s.leaks(t, secrets))
	}
	requireDiscreet(t, server.Log(), server.Metrics(t), secrets, firstID)

	secondID, shown := tryDaily(t, players[1])
	second := players[1].Game(t, secondID)
	require.GreaterOrEqual(t, len(first.GetHands()[0].GetPlays()), 4)
	require.True(t, proto.Equal(first.GetHands()[0], second.GetHands()[0]), "the same play gets the same replies")
	require.NoError(t, verify.Check(second))
	require.Equal(t, shown, second.GetCommitment())
	late.askEverything(t, known)
	require.Subset(t, late.leaks(t, secrets), []string{"GetGame: seed", "GetGame: Card.rank", "ListGames: seed", "GetReview: Card.rank", "WatchReview: Card.rank"})
}

// tryDaily passes, plays a card, and leaves at its next turn. It returns the table, and the commitment shown beforehand.
func tryDaily(t *testing.T, p *apptest.Player) (tableID string, commitment []byte) {
	day, err := p.Tournament.GetDaily(t.Context(), &tournamentv1.GetDailyRequest{})
	require.NoError(t, err)
	seated, err := p.Tournament.PlayDaily(t.Context(), &tournamentv1.PlayDailyRequest{})
	require.NoError(t, err)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	plays := 0
	_, err = p.Play(ctx, seated.GetTableId(), func(message *tablev1.WatchTableResponse) bool {
		if message.GetPrompt().GetAction() == tablev1.Action_ACTION_PLAY {
			if plays++; plays == 2 {
				stop()
			}
		}
		return plays < 2
	})
	require.Equal(t, 2, plays, err)
	_, err = p.Lobby.LeaveTable(t.Context(), &lobbyv1.LeaveTableRequest{TableId: seated.GetTableId()})
	require.NoError(t, err)
	return seated.GetTableId(), day.GetCommitment()
}
