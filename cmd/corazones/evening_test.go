package main

import (
	"context"
	"encoding/hex"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

// lobbyOf opens a player's lobby stream, and returns a function that reads on until a view satisfies it.
func lobbyOf(t *testing.T, p *apptest.Player) func(func(*lobbyv1.View) bool) *lobbyv1.View {
	ctx, cancel := context.WithTimeout(t.Context(), 3*apptest.Patience)
	t.Cleanup(cancel)
	stream, err := p.Lobby.WatchLobby(ctx, &lobbyv1.WatchLobbyRequest{})
	require.NoError(t, err)
	return func(wanted func(*lobbyv1.View) bool) *lobbyv1.View {
		t.Helper()
		for {
			message, err := stream.Recv()
			require.NoError(t, err)
			for _, view := range []*lobbyv1.View{message.GetSnapshot(), message.GetUpdate()} {
				if wanted(view) {
					return view
				}
			}
		}
	}
}

func TestAnEveningWithFriends(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, server *apptest.Server) {
		ctx, players := t.Context(), apptest.Players(t, server.GRPC, "anfitriona", "φίλος", "third")
		host, friend, third := players[0], players[1], players[2]
		hostSees, friendSees, thirdSees := lobbyOf(t, host), lobbyOf(t, friend), lobbyOf(t, third)
		ok := func(_ any, err error) { t.Helper(); require.NoError(t, err) }

		// They meet in the room, and become friends.
		hostSees(func(v *lobbyv1.View) bool {
			return slices.ContainsFunc(v.GetPeople().GetPeople(), func(p *lobbyv1.Person) bool { return p.GetName() == friend.Name })
		})
		ok(host.Account.AddFriend(ctx, &accountv1.AddFriendRequest{UserId: friend.ID}))
		friendSees((*lobbyv1.View).GetRelationsChanged)
		ok(friend.Account.AddFriend(ctx, &accountv1.AddFriendRequest{UserId: host.ID}))
		hostSees(func(v *lobbyv1.View) bool {
			return slices.ContainsFunc(v.GetFriends().GetFriends(), (*lobbyv1.Friend).GetOnline)
		})

		// A private table: the friend has its code, the third an invitation, and a bot fills it.
		opened, err := host.Lobby.OpenTable(ctx, &lobbyv1.OpenTableRequest{Private: true})
		require.NoError(t, err)
		tableID := opened.GetTable().GetId()
		ok(friend.Lobby.JoinTable(ctx, &lobbyv1.JoinTableRequest{Code: opened.GetTable().GetCode()}))
		ok(host.Lobby.Invite(ctx, &lobbyv1.InviteRequest{UserId: third.ID}))
		invitation := thirdSees(func(v *lobbyv1.View) bool { return len(v.GetInvitations().GetInvitations()) > 0 }).GetInvitations().GetInvitations()[0]
		ok(third.Lobby.JoinTable(ctx, &lobbyv1.JoinTableRequest{TableId: invitation.GetTable().GetId()}))
		ok(host.Lobby.AddBot(ctx, &lobbyv1.AddBotRequest{TableId: tableID}))
		friendSees(func(v *lobbyv1.View) bool {
			return v.GetOwnTable().GetTable().GetState() == lobbyv1.TableState_TABLE_STATE_PLAYING
		})

		ok(third.Lobby.SendChat(ctx, &lobbyv1.SendChatRequest{TableId: tableID, Text: "¡Suerte! ♥"}))
		require.Equal(t, "¡Suerte! ♥", hostSees(func(v *lobbyv1.View) bool { return len(v.GetChat()) > 0 }).GetChat()[0].GetText())

		transcript := apptest.Finish(t, tableID, players...)[0]
		var rematchID string
		for _, p := range players {
			rematch, err := p.Lobby.Rematch(ctx, &lobbyv1.RematchRequest{TableId: tableID})
			require.NoError(t, err)
			require.Contains(t, []string{"", rematch.GetTable().GetId()}, rematchID)
			rematchID = rematch.GetTable().GetId()
		}
		apptest.Finish(t, rematchID, players...)

		game := friend.Game(t, tableID)
		friend.Game(t, rematchID)
		history, err := friend.Rating.ListGames(ctx, &ratingv1.ListGamesRequest{})
		require.NoError(t, err)
		require.Len(t, history.GetGames(), 2)
		require.Equal(t, tableID, history.GetGames()[1].GetTableId())

		verify := func(tamper func(*ratingv1.Game)) int {
			saved := &ratingv1.GetGameResponse{Game: proto.CloneOf(game)}
			tamper(saved.GetGame())
			file := filepath.Join(t.TempDir(), "game.json")
			require.NoError(t, os.WriteFile(file, []byte(protojson.Format(saved)), 0o600))
			status, _, _ := command(t, "verify", file, "--commitment", hex.EncodeToString(transcript[0].GetSnapshot().GetCommitment()))
			return status
		}
		require.Equal(t, 0, verify(func(*ratingv1.Game) {}))
		require.Equal(t, 1, verify(func(g *ratingv1.Game) { g.Seed[7] ^= 1 }))
		require.Equal(t, 1, verify(func(g *ratingv1.Game) { g.Hands[1].Plays[20].Card = g.Hands[1].Plays[21].Card }))
	})
}
