// Package stored_test holds this version to the data that earlier ones wrote.
//
// Each folder of testdata is the data directory of a stopped server, or a backup of it, with a note of what
// its clients knew. None is ever rewritten. When a stored format changes, add one:
//
//	go test ./test/stored -run Write -write v7
package stored_test

import (
	"encoding/hex"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/tools/verify"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

func TestWhatEachReleaseStoredGoesOn(t *testing.T) {
	t.Parallel()
	folders, err := filepath.Glob("testdata/v*")
	require.NoError(t, err)
	require.NotEmpty(t, folders)
	for _, folder := range folders {
		for stores, start := range map[string]func(*testing.T, string) *apptest.Server{"embedded": startEmbedded, "real": startReal} {
			t.Run(filepath.Base(folder)+"/"+stores, func(t *testing.T) {
				t.Parallel()
				goOn(t, start(t, folder), readNote(t, folder))
			})
		}
	}
}

func goOn(t *testing.T, server *apptest.Server, known note) {
	ctx, account := t.Context(), accountv1.NewAccountServiceClient(apptest.Dial(t, server.GRPC))

	// The host comes back first, as a client would: only an open stream keeps a waiting seat.
	refreshed, err := account.Refresh(ctx, &accountv1.RefreshRequest{RefreshToken: known.HostRefreshToken})
	require.NoError(t, err)
	host := (&apptest.Player{Name: hostName, Session: refreshed.GetSession()}).At(t, server.GRPC)
	lobby(t, host)

	players := logIn(t, server, playerNames)
	_, err = account.Register(ctx, &accountv1.RegisterRequest{Username: "\u0430n\u0430", Password: apptest.Password}) // Cyrillic a's
	apptest.Refused(t, err, refusal.UsernameTaken)
	require.Equal(t, known.Sights, look(t, host, players, known.FinishedTable))
	require.NoError(t, verify.Check(host.Game(t, known.FinishedTable)))

	started, err := host.Lobby.AddBot(ctx, &lobbyv1.AddBotRequest{TableId: known.WaitingTable})
	require.NoError(t, err)
	require.Equal(t, lobbyv1.TableState_TABLE_STATE_PLAYING, started.GetTable().GetState())

	resumed := firstMessage(t, players[0], &tablev1.WatchTableRequest{TableId: known.PlayingTable, Cursor: known.Cursor})
	require.NotEmpty(t, resumed.GetUpdate().GetEvents(), "a cursor from before the stop resumes, with no snapshot")

	apptest.Finish(t, known.PlayingTable, players...)
	game, earlier := host.Game(t, known.PlayingTable), host.Game(t, known.FinishedTable)
	require.Equal(t, gamev1.EndReason_END_REASON_FINISHED, game.GetReason())
	require.Equal(t, known.Sights["commitment"][0], hex.EncodeToString(game.GetCommitment()))
	require.NoError(t, verify.Check(game))
	require.Len(t, game.GetRatingChanges(), len(players))
	moved := false
	for i, change := range game.GetRatingChanges() {
		require.Equal(t, ratingText(earlier.GetRatingChanges()[i].GetAfter()), ratingText(change.GetBefore()))
		now, err := players[i].Rating.GetRating(ctx, &ratingv1.GetRatingRequest{})
		require.NoError(t, err)
		require.Equal(t, ratingText(change.GetAfter()), ratingText(now.GetRating()))
		require.EqualValues(t, 2, now.GetRating().GetGames())
		moved = moved || change.GetAfter().GetValue() != change.GetBefore().GetValue()
	}
	require.True(t, moved)
	requireWholeAccount(t, players[1], known.PlayingTable, known.FinishedTable)

	if known.Evening != nil {
		known.Evening.goOn(t, server)
	}
	if known.Visitors != nil {
		known.Visitors.goOn(t, server)
	}
	if known.League != nil {
		known.League.goOn(t, server)
	}
	if known.Reviewed != nil {
		known.Reviewed.goOn(t, server)
	}
}

func logIn(t *testing.T, server *apptest.Server, names []string) (players []*apptest.Player) {
	account := accountv1.NewAccountServiceClient(apptest.Dial(t, server.GRPC))
	for _, name := range names {
		login, err := account.Login(t.Context(), &accountv1.LoginRequest{Username: name, Password: apptest.Password})
		require.NoError(t, err)
		players = append(players, (&apptest.Player{ID: login.GetUser().GetId(), Name: name, Session: login.GetSession()}).At(t, server.GRPC))
	}
	return players
}
