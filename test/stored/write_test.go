package stored_test

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/corazones-online/corazones/internal/platform/datadir"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

var write = flag.String("write", "", "keep what this version stores in a new folder of testdata, such as v2")

// TestWrite runs without the flag too, so that it still works when the next format needs it.
func TestWrite(t *testing.T) {
	t.Parallel()
	folder := filepath.Join(t.TempDir(), "next")
	if *write != "" {
		require.Regexp(t, `^v\d+$`, *write)
		folder = filepath.Join("testdata", *write)
	}
	require.NoDirExists(t, folder, "what a release stored is never rewritten")

	dir := apptest.DataDir(t)
	server := apptest.Start(t, "--data-dir="+dir, "--weak-password-hashes=false")
	known := populate(t, server)
	server.Stop()

	require.NoError(t, os.MkdirAll(folder, 0o755))
	require.NoError(t, datadir.Backup(t.Context(), dir, filepath.Join(folder, backupFile)))
	text, err := json.MarshalIndent(known, "", "  ")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(folder, noteFile), append(text, '\n'), 0o644))

	goOn(t, startEmbedded(t, folder), readNote(t, folder))
}

func populate(t *testing.T, server *apptest.Server) (known note) {
	ctx, players, host := t.Context(), apptest.Players(t, server.GRPC, playerNames...), apptest.Register(t, server.GRPC, hostName)
	known.HostRefreshToken, known.Evening = host.Session.GetRefreshToken(), populateEvening(t, server)
	known.Visitors, known.League, known.Reviewed = populateVisitors(t, server), populateLeague(t, server), populateReviewed(t, server)
	for _, ask := range [][2]int{{0, 1}, {1, 0}, {2, 0}} {
		_, err := players[ask[0]].Account.AddFriend(ctx, &accountv1.AddFriendRequest{UserId: players[ask[1]].ID})
		require.NoError(t, err)
	}
	_, err := players[3].Account.BlockUser(ctx, &accountv1.BlockUserRequest{UserId: host.ID})
	require.NoError(t, err)

	rated := &lobbyv1.OpenTableRequest{TurnTime: durationpb.New(time.Minute)}
	known.FinishedTable = apptest.Sit(t, rated, players...)
	apptest.Finish(t, known.FinishedTable, players...)
	require.True(t, host.Game(t, known.FinishedTable).GetRated())

	known.PlayingTable = apptest.Sit(t, rated, players...)
	known.Cursor = playIntoATrick(t, known.PlayingTable, players)
	_, err = players[1].Lobby.SendChat(ctx, &lobbyv1.SendChatRequest{TableId: known.PlayingTable, Text: "¿Quién tiene la reina?"})
	require.NoError(t, err)

	opened, err := host.Lobby.OpenTable(ctx, &lobbyv1.OpenTableRequest{RoomId: "beginners", Private: true, Rules: &gamev1.Rules{TargetScore: 75}})
	require.NoError(t, err)
	known.WaitingTable = opened.GetTable().GetId()
	for _, level := range []gamev1.BotLevel{gamev1.BotLevel_BOT_LEVEL_EASY, gamev1.BotLevel_BOT_LEVEL_MEDIUM} {
		_, err = host.Lobby.AddBot(ctx, &lobbyv1.AddBotRequest{TableId: known.WaitingTable, Level: level})
		require.NoError(t, err)
	}

	known.Sights = look(t, host, players, known.FinishedTable)
	require.Len(t, known.Sights["open trick"], 2)
	require.Len(t, known.Sights["waiting table"], 4)
	require.Len(t, known.Sights["chat"], 1)
	require.Contains(t, known.Sights["ana"], "RELATION_FRIEND José")
	return known
}

// playIntoATrick stops after two cards of the second hand's third trick. It returns north's cursor from
// before the last of them.
func playIntoATrick(t *testing.T, tableID string, players []*apptest.Player) (cursor string) {
	watch := &tablev1.WatchTableRequest{TableId: tableID}
	for i := 0; ; i++ {
		p := players[i%len(players)]
		message := firstMessage(t, p, watch)
		if message.GetPrompt() == nil {
			continue
		}
		if s := message.GetSnapshot(); s.GetHandNumber() == 2 && len(s.GetHand()) == 11 && len(s.GetTrick()) == 2 {
			return cursor
		}
		cursor = firstMessage(t, players[0], watch).GetCursor()
		require.NoError(t, p.Answer(t.Context(), tableID, message.GetPrompt()))
	}
}
