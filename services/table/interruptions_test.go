package table_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

func TestEverybodySeesAPauseAndIsPromptedAgainAfterIt(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		ctx, players := t.Context(), apptest.Players(t, server.GRPC, "caller", "friend", "onlooker")
		tableID := start(t, server, time.Minute, "", players[:2]...)
		watches := watchAll(t, tableID, players...)
		prompts := deal(watches[:2])

		_, err := players[2].Table.Pause(ctx, &tablev1.PauseRequest{TableId: tableID})
		apptest.Refused(t, err, refusal.NotSeated)
		_, err = players[0].Table.Pause(ctx, &tablev1.PauseRequest{TableId: tableID})
		require.NoError(t, err)
		for _, w := range watches {
			require.Equal(t, gamev1.Seat_SEAT_NORTH, await(w, (*tablev1.Event).GetGamePaused).GetSeat())
			require.Nil(t, w.last().GetPrompt())
		}
		apptest.Refused(t, players[1].Answer(ctx, tableID, prompts[1]), refusal.NotYourTurn)

		for range 2 {
			_, err = players[1].Table.Resume(ctx, &tablev1.ResumeRequest{TableId: tableID})
			require.NoError(t, err)
		}
		require.Equal(t, prompts[1].GetTurn(), watches[1].prompt(tablev1.Action_ACTION_PASS).GetTurn())
		require.Equal(t, gamev1.EndReason_END_REASON_FINISHED, apptest.Finish(t, tableID, players[:2]...)[0].Result().GetReason())
	})
}

func TestALatecomerSeesNoCardOfTheSeatUntilItIsTheirs(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		players := apptest.Players(t, server.GRPC, "host", "friend", "late")
		late := players[2]
		tableID := start(t, server, time.Minute, "ABCD2345", players[:2]...)
		w := open(t, late, &tablev1.WatchTableRequest{TableId: tableID, Code: "ABCD2345"})
		beforeDeal := w.next().GetCursor()
		deal(watchAll(t, tableID, players[:2]...))
		_, err := operator(t, server).GiveSeat(t.Context(), &clusterv1.GiveSeatRequest{
			TableId: tableID, Player: &gamev1.Player{Seat: gamev1.Seat_SEAT_WEST, UserId: late.ID, Name: late.Name},
		})
		require.NoError(t, err)
		apptest.Finish(t, tableID, players...)

		require.EqualValues(t, 2, await(w, (*tablev1.Event).GetSubstitution).GetHandNumber())
		for _, e := range w.seen.Events() {
			require.Zero(t, len(e.GetHandDealt().GetCards())+len(e.GetCardsPassed().GetCards())+len(e.GetCardsReceived().GetCards()))
		}
		for _, cursor := range []string{beforeDeal, w.last().GetCursor()} {
			require.NotNil(t, open(t, late, &tablev1.WatchTableRequest{TableId: tableID, Cursor: cursor}).next().GetSnapshot())
		}
		require.Len(t, w.next().GetSnapshot().GetHand(), 13)
		require.Equal(t, tablev1.Action_ACTION_PASS, w.last().GetPrompt().GetAction())
		require.Equal(t, "late", late.Game(t, tableID).GetSubstitutions()[0].GetPlayer().GetName())
	})
}

func TestADeletedPlayersNameLeavesAGameInPlayAndOneThatIsOver(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		players := apptest.Players(t, server.GRPC, "first", "second", "stayer")
		tableID := start(t, server, time.Minute, "", players...)
		forget := func(p *apptest.Player) {
			for range 2 {
				_, err := operator(t, server).ForgetPlayer(t.Context(), &clusterv1.ForgetPlayerRequest{TableId: tableID, UserId: p.ID})
				require.NoError(t, err)
			}
		}
		w := watchAll(t, tableID, players[2])[0]
		forget(players[0])
		require.Equal(t, gamev1.Seat_SEAT_NORTH, await(w, (*tablev1.Event).GetPlayerDeleted).GetSeat())
		_, err := operator(t, server).CancelGame(t.Context(), &clusterv1.CancelGameRequest{TableId: tableID})
		require.NoError(t, err)
		forget(players[1])

		var shown []string
		for _, player := range watchAll(t, tableID, players[2])[0].last().GetSnapshot().GetPlayers() {
			shown = append(shown, player.GetName())
		}
		require.Equal(t, []string{"", "", "stayer", "Medium bot"}, shown)
		require.Contains(t, server.Metrics(t), `corazones_table_games_ended_total{reason="cancelled"} 1`)
	})
}

func TestANewNameReachesAGameInPlayButNotADeletedPlayer(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t)
	players := apptest.Players(t, server.GRPC, "first", "second")
	tableID := start(t, server, time.Minute, "", players...)
	rename := func(p *apptest.Player, name string) {
		_, err := operator(t, server).RenamePlayer(t.Context(), &clusterv1.RenamePlayerRequest{TableId: tableID, Player: &gamev1.Player{UserId: p.ID, Name: name}})
		require.NoError(t, err)
	}
	w := watchAll(t, tableID, players[0])[0]
	_, err := operator(t, server).ForgetPlayer(t.Context(), &clusterv1.ForgetPlayerRequest{TableId: tableID, UserId: players[0].ID})
	require.NoError(t, err)
	rename(players[0], "ghost")
	rename(players[1], "second") // neither of these is news
	rename(players[1], "renamed")
	renamed := await(w, (*tablev1.Event).GetPlayerRenamed).GetPlayer()
	require.Equal(t, "renamed", renamed.GetName())
	require.Equal(t, gamev1.Seat_SEAT_EAST, renamed.GetSeat())
}
