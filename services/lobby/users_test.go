package lobby_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/durationpb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

func TestANewNameReplacesTheOldInTheLobbyAndItsGames(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, s *apptest.Server) {
		const name = "zebedee"
		ctx, renamed, people := t.Context(), register(t, s, name), crowd(t, 5, s)
		ann, bob, cat, dan, eve := people[0], people[1], people[2], people[3], people[4]
		ann.befriend(renamed)
		finishedID := sitAndDeal(nil, renamed, ann)
		cancelGame(t, s, finishedID)
		askedID := sitAndDeal(&lobbyv1.OpenTableRequest{Unrated: true}, bob)
		renamed.ok(renamed.ask(askedID))
		asideID := sitAndDeal(untimed, renamed)
		holdingID := cat.open(nil).Id
		cat.ok(cat.invite(renamed))
		ownID := renamed.join(dan.open(nil).Id, "").Id
		renamed.ok(renamed.invite(eve))
		for _, id := range []string{"", finishedID, askedID} {
			renamed.ok(renamed.say(id, "first"))
			ann.ok(ann.say(id, "second"))
		}
		renamed.watch(nil)
		open := ann.watch(nil)

		ann.ok(clusterv1.NewAccountServiceClient(s.Operator(t, "account")).
			SetUsername(ctx, &clusterv1.SetUsernameRequest{Rename: &accountv1.RenameUserRequest{User: name, NewUsername: "dougal"}}))
		open.until(func() bool {
			return len(open.RenamedPeople) > 0 && slices.Equal(names(open.Friends.GetFriends()), []string{"dougal"}) &&
				!slices.Contains(names(open.People.People), name)
		})
		// Account waits only so long for its own call. A repeat changes nothing, and is complete when it returns.
		lobby := clusterv1.NewLobbyServiceClient(s.Operator(t, "lobby"))
		ann.ok(lobby.UpdateUser(ctx, &clusterv1.UpdateUserRequest{Person: &lobbyv1.Person{UserId: renamed.ID, Name: "dougal"}}))
		ann.ok(ann.say("", "third"))
		open.untilSaid("third")
		require.Equal(t, []string{"dougal"}, names(open.RenamedPeople))
		require.Equal(t, []string{"first", "second", "third"}, open.said(), "no message comes twice")
		for _, id := range []string{finishedID, askedID, asideID, holdingID, ownID} {
			for _, p := range people[1:] {
				screen := p.watch(&lobbyv1.WatchLobbyRequest{TableId: id})
				require.NotContains(t, screen.String(), name)
				screen.hangUp()
			}
		}
		// Streams amend what they send for ten minutes, but a report has what is stored.
		stored, err := lobby.GetRecentChat(ctx, &clusterv1.GetRecentChatRequest{ReporterId: ann.ID, UserId: renamed.ID, TableId: askedID})
		require.NoError(t, err)
		require.Len(t, stored.Messages, 5)
		require.NotContains(t, stored.String(), name)
		for _, id := range []string{finishedID, asideID} {
			game, err := clusterv1.NewTableServiceClient(s.Operator(t, "table")).ShowGame(ctx, &clusterv1.ShowGameRequest{TableId: id})
			require.NoError(t, err)
			require.Equal(t, "dougal", game.Snapshot.Players[0].Name)
		}
	})
}

func TestAGuestWhoRegistersMakesAWaitingTableRatedButNotAGame(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	ann, bob, cat := three(t, s)
	waiter, player := person{apptest.Guest(t, s.GRPC), t, ann.patience}, person{apptest.Guest(t, s.GRPC), t, ann.patience}
	waitingID, playingID := waiter.open(nil).Id, sitAndDeal(nil, ann, bob, cat, player)
	require.False(t, ann.table(waitingID).Rated)
	player.ok(player.say(playingID, "as a guest"))
	screen := waiter.watch(nil)

	waiter.ok(waiter.Account.Register(t.Context(), &accountv1.RegisterRequest{Username: "waiter", Password: apptest.Password}))
	player.ok(player.Account.Register(t.Context(), &accountv1.RegisterRequest{Username: "player", Password: apptest.Password}))
	screen.until(func() bool {
		return screen.OwnTable.Table.Rated && slices.Equal(names(screen.People.People), []string{"waiter"})
	})
	require.False(t, screen.People.People[0].Guest)
	eventually(t, "the game has the new name", func() bool { return ann.table(playingID).Players[3].Name == "player" })
	table := ann.table(playingID)
	require.False(t, table.Rated || table.Players[3].Guest)
	require.Empty(t, waiter.heard(playingID), "what a guest said stays among the players")
	said, err := player.say("", "with the old token")
	require.NoError(t, err)
	require.Equal(t, "player", said.Message.Sender.Name)
	bob.ok(bob.leave(playingID))
	require.True(t, ann.table(playingID).TakesLatecomers)
}

func TestABanTakesAUsersSeatAndChat(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, bob, cat := s.three()
		setBan := func(banned bool) {
			ann.ok(s.env.Account.SetBan(t.Context(), &clusterv1.SetBanRequest{User: "bob", Banned: banned}))
		}
		id := bob.join(ann.open(nil).Id, "").Id
		bob.ok(bob.invite(cat))
		bob.ok(bob.say("", "rude"))
		bob.ok(bob.say(id, "ruder"))
		ann.ok(ann.say(id, "stop"))
		screen := ann.watch(nil)

		setBan(true)
		refused(t, refusal.Banned)(bob.say("", "with a token that still works"))
		screen.until(func() bool { return len(screen.BannedUserIds) > 0 && len(screen.OwnTable.Table.Players) == 1 })
		require.Empty(t, s.evidence(ann, bob, id))
		require.Equal(t, []string{"stop"}, cat.heard(id))
		require.Empty(t, cat.watch(nil).Invitations.Invitations)

		time.Sleep(10 * time.Second) // account repeats itself meanwhile
		setBan(false)
		bob.ok(bob.say("", "sorry"))
		screen.untilSaid("sorry")
		require.Equal(t, []string{bob.ID}, screen.BannedUserIds)
		require.Equal(t, []string{"stop", "sorry"}, ann.heard(id))
		setBan(true)
		screen.until(func() bool { return len(screen.BannedUserIds) == 2 })
	})
}

func TestAStreamShowsItsUsersMute(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann := s.register("ann")
		screen, began := ann.watch(nil), time.Now()
		require.Nil(t, screen.MuteEndTime)
		ann.ok(s.env.Account.SetMute(t.Context(), &clusterv1.SetMuteRequest{User: "ann", Duration: durationpb.New(time.Hour)}))
		screen.until(func() bool { return screen.MuteEndTime != nil })
		require.WithinDuration(t, began.Add(time.Hour), screen.MuteEndTime.AsTime(), time.Second)
		require.NotNil(t, ann.watch(nil).MuteEndTime)
		_, err := ann.say("", "hello")
		require.ErrorContains(t, err, "A moderator has muted you")

		ann.ok(s.env.Account.SetMute(t.Context(), &clusterv1.SetMuteRequest{User: "ann"}))
		screen.until(func() bool { return screen.MuteEndTime.AsTime().Before(began) })
		require.Less(t, time.Since(began), 2*time.Second, "by the simulation's clock, so it did not wait for a reload")
	})
}
