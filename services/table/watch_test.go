package table_test

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"io"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

func TestAResumedStreamHasEveryEventOnceAndTheOpenPrompt(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		players := apptest.Players(t, server.GRPC, names...)
		tableID := start(t, server, time.Minute, "", players...)
		order, prompt := toFirstLead(watchAll(t, tableID, players...))
		live := order[0]

		for i, from := range live.seen {
			resumed := open(t, live.player.At(t, server.GRPC), &tablev1.WatchTableRequest{TableId: tableID, Cursor: from.GetCursor()})
			for resumed.next().GetCursor() != live.last().GetCursor() {
				require.Nil(t, resumed.last().GetPrompt(), "a closed prompt is not sent again")
			}
			require.True(t, proto.Equal(&tablev1.Update{Events: live.seen[i+1:].Events()}, &tablev1.Update{Events: resumed.seen.Events()}))
			require.True(t, proto.Equal(prompt, resumed.last().GetPrompt()))
			resumed.close()
		}
		for _, cursor := range []string{"nonsense", "AAAAAgAAAAAAAAAA", "________________"} {
			first := open(t, live.player, &tablev1.WatchTableRequest{TableId: tableID, Cursor: cursor}).next()
			require.Len(t, first.GetSnapshot().GetHand(), 13)
			require.True(t, proto.Equal(prompt, first.GetPrompt()))
		}
	})
}

func TestAStreamOpenedEarlyWaitsForTheGameOrTheClosing(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		ctx, players := t.Context(), apptest.Players(t, server.GRPC, "host", "passer-by")
		host := players[0]
		openTable := func() (string, *watch) {
			opened, err := host.Lobby.OpenTable(ctx, &lobbyv1.OpenTableRequest{})
			require.NoError(t, err)
			w := open(t, host, &tablev1.WatchTableRequest{TableId: opened.GetTable().GetId()})
			require.NotNil(t, w.next().GetHeartbeat())
			return w.tableID, w
		}

		tableID, w := openTable()
		_, err := host.Table.Ready(ctx, &tablev1.ReadyRequest{TableId: tableID})
		apptest.Refused(t, err, refusal.NotYourTurn)
		_, err = players[1].Table.Ready(ctx, &tablev1.ReadyRequest{TableId: tableID})
		apptest.Refused(t, err, refusal.NotSeated)
		_, err = host.Lobby.LeaveTable(ctx, &lobbyv1.LeaveTableRequest{TableId: tableID})
		require.NoError(t, err)
		apptest.Refused(t, w.end(), refusal.NoSuchTable)

		tableID, w = openTable()
		for range 3 {
			_, err = host.Lobby.AddBot(ctx, &lobbyv1.AddBotRequest{TableId: tableID})
			require.NoError(t, err)
		}
		require.NotNil(t, w.prompt(tablev1.Action_ACTION_READY).GetDeadline())
		require.Len(t, w.last().GetSnapshot().GetCommitment(), 32)
		require.NotNil(t, w.next().GetHeartbeat(), "silence brings a heartbeat")
		require.Nil(t, w.last().GetPrompt())
		require.Equal(t, w.seen[len(w.seen)-2].GetCursor(), w.last().GetCursor())

		_, err = host.Account.Logout(ctx, &accountv1.LogoutRequest{})
		require.NoError(t, err)
		apptest.Refused(t, w.end(), refusal.BadToken)
	})
}

func TestALeaverIsAnOutsider(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	players := apptest.Players(t, server.GRPC, "stayer", "leaver")
	stayer, leaver := players[0], players[1]
	leave := func(tableID string, p *apptest.Player) {
		_, err := operator(t, server).ForfeitSeat(t.Context(), &clusterv1.ForfeitSeatRequest{TableId: tableID, UserId: p.ID})
		require.NoError(t, err)
	}

	t.Run("at a public table they see no more cards, and finish last", func(t *testing.T) {
		tableID := start(t, server, time.Minute, "", players...)
		watches := watchAll(t, tableID, players...)
		prompts := deal(watches)
		leave(tableID, leaver)
		leave(tableID, leaver)
		apptest.Refused(t, leaver.Answer(t.Context(), tableID, prompts[1]), refusal.NotSeated)
		result := apptest.Finish(t, tableID, stayer)[0].Result()
		require.True(t, result.GetStandings()[1].GetForfeited())
		require.EqualValues(t, 4, result.GetStandings()[1].GetPlace())

		seen := len(watches[1].seen)
		require.ErrorIs(t, watches[1].end(), io.EOF)
		for _, message := range watches[1].seen[seen:] {
			require.Nil(t, message.GetPrompt())
		}
		for _, e := range watches[1].seen[seen:].Events() {
			require.Zero(t, len(e.GetHandDealt().GetCards())+len(e.GetCardsPassed().GetCards())+len(e.GetCardsReceived().GetCards()))
		}
	})
	t.Run("a private table does not exist for them, unless they give its code", func(t *testing.T) {
		tableID := start(t, server, time.Minute, "ABCD2345", players...)
		watches := watchAll(t, tableID, players...)
		deal(watches)
		leave(tableID, leaver)
		apptest.Refused(t, watches[1].end(), refusal.NoSuchTable)
		_, err := leaver.Table.Ready(t.Context(), &tablev1.ReadyRequest{TableId: tableID})
		apptest.Refused(t, err, refusal.NoSuchTable)
		for _, code := range []string{"", "ABCD2346", "-"} {
			wrong := open(t, leaver, &tablev1.WatchTableRequest{TableId: tableID, Code: code})
			apptest.Refused(t, wrong.end(), refusal.NoSuchTable)
			require.Empty(t, wrong.seen)
		}
		snapshot := open(t, leaver, &tablev1.WatchTableRequest{TableId: tableID, Code: " ａbcd–2345\u200b "}).next().GetSnapshot()
		require.Equal(t, tablev1.SeatStatus_SEAT_STATUS_FORFEITED, snapshot.GetSeats()[1].GetStatus())
		require.Equal(t, gamev1.Seat_SEAT_UNSPECIFIED, snapshot.GetSeat())

		leave(tableID, stayer)
		require.Equal(t, gamev1.EndReason_END_REASON_ABANDONED, await(watches[0], (*tablev1.Event).GetGameEnded).GetReason())
	})
}

func TestTheSeedIsNowhereUntilTheEnd(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	players := apptest.Players(t, server.GRPC, names...)
	tableID := start(t, server, time.Minute, "", players...)
	watches := watchAll(t, tableID, players...)
	toFirstLead(watches)

	_, err := players[0].Rating.GetGame(t.Context(), &ratingv1.GetGameRequest{TableId: tableID})
	apptest.Refused(t, err, refusal.NoSuchGame)
	operatorView, err := operator(t, server).ShowGame(t.Context(), &clusterv1.ShowGameRequest{TableId: tableID})
	require.NoError(t, err)
	require.Empty(t, operatorView.GetSnapshot().GetHand())
	shown, err := proto.MarshalOptions{}.MarshalAppend([]byte(server.Metrics(t)), operatorView)
	require.NoError(t, err)

	_, err = operator(t, server).CancelGame(t.Context(), &clusterv1.CancelGameRequest{TableId: tableID})
	require.NoError(t, err)
	result := await(watches[0], (*tablev1.Event).GetGameEnded)
	require.Equal(t, gamev1.EndReason_END_REASON_CANCELLED, result.GetReason())
	require.False(t, result.GetRated())
	seed := result.GetSeed()
	require.Len(t, seed, 32)
	shown = append(shown, server.Log()...)
	for _, form := range []string{string(seed), hex.EncodeToString(seed), base64.RawStdEncoding.EncodeToString(seed)} {
		require.False(t, bytes.Contains(shown, []byte(form)))
	}
}
