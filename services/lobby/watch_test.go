package lobby_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/durationpb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

func TestABusyRoomIsBoundedAndCoalesced(t *testing.T) {
	t.Parallel()
	a, b := replicas(t)
	people := crowd(t, 60, b)
	began := time.Now()
	screen := register(t, a, "ann").watch(nil)
	for _, p := range people {
		p.watch(nil)
		p.open(nil)
	}
	screen.until(func() bool { return screen.Tables.WaitingCount == 60 && screen.People.Count == 61 })
	require.Len(t, screen.Tables.Tables, 30)
	require.Len(t, screen.People.People, 50)
	require.IsIncreasing(t, names(screen.People.People))
	require.LessOrEqual(t, len(screen.updates), 3+int(time.Since(began)/time.Second), "120 changes")
	untilMetric(t, a, "corazones_players_online 61")
}

func TestAStreamWithoutTheRoomHasAllButItsListsAndChat(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	ann, bob, cat := three(t, s)
	bob.ok(bob.say("", "before"))
	screen, room := ann.watch(&lobbyv1.WatchLobbyRequest{WithoutRoom: true}), bob.watch(nil)
	require.Equal(t, []string{"ann", "bob"}, names(room.People.People))

	id := ann.open(nil).Id
	bob.ok(bob.say("", "in the room"))
	room.untilSaid("in the room")
	room.until(func() bool { return room.Tables.WaitingCount == 1 })
	ann.befriend(bob)
	bob.ok(bob.say(id, "at the table"))
	bob.ok(clusterv1.NewLobbyServiceClient(s.Operator(t, "lobby")).FreeSeat(t.Context(), &clusterv1.FreeSeatRequest{UserId: cat.ID, Deleted: true}))
	screen.until(func() bool {
		return screen.OwnTable.GetTable().GetId() == id && len(screen.Friends.GetFriends()) == 1 && len(screen.Chat) > 0 && len(screen.DeletedUserIds) > 0
	})
	require.Equal(t, []string{"at the table"}, screen.said())
	require.Nil(t, screen.Tables)
	require.Nil(t, screen.People)
}

func TestAQuietStreamHasHeartbeats(t *testing.T) {
	t.Parallel()
	screen := register(t, apptest.Start(t), "ann").watch(nil)
	for heard := false; !heard; {
		message, err := screen.stream.Recv()
		require.NoError(t, err)
		heard = message.GetHeartbeat() != nil
	}
}

func TestFriendsAndPresenceOverReplicas(t *testing.T) {
	t.Parallel()
	a, b := replicas(t)
	ann, bob := register(t, a, "ann"), register(t, b, "bob")
	screen := ann.watch(nil)
	ann.befriend(bob)
	screen.until(func() bool { return screen.RelationsChanged && len(screen.Friends.GetFriends()) == 1 })
	friend := func() *lobbyv1.Friend { return screen.Friends.Friends[0] }
	require.False(t, friend().Online)

	here, there := bob.at(a).watch(nil), bob.watch(nil)
	id := bob.open(nil).Id
	screen.until(func() bool { return friend().Online && friend().Table.GetId() == id && screen.People.Count == 2 })
	here.hangUp()
	bob.ok(bob.leave(id))
	screen.until(func() bool { return friend().Table == nil && screen.People.Count == 2 })
	there.hangUp()
	screen.until(func() bool { return screen.People.Count == 1 })
}

func TestChat(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, s *apptest.Server) {
		ann, bob, cat := three(t, s)
		for i := range 55 {
			ann.ok(ann.say("", strconv.Itoa(i)))
		}
		screen := bob.watch(nil)
		screen.untilSaid("54")
		require.Len(t, screen.Chat, 50)
		require.Equal(t, "5", screen.Chat[0].Text)

		retried := &lobbyv1.SendChatRequest{Text: " <b>hi</b>\r\nall\x1b ", RequestId: "1"}
		once, err := cat.Lobby.SendChat(t.Context(), retried)
		require.NoError(t, err)
		twice, err := cat.Lobby.SendChat(t.Context(), retried)
		require.NoError(t, err)
		require.Equal(t, once.Message.Id, twice.Message.Id)
		screen.untilSaid("<b>hi</b> all")

		bob.block(cat)
		screen.until(func() bool { return screen.RelationsChanged })
		cat.ok(cat.say("", "blocked"))
		ann.ok(ann.Lobby.SendChat(t.Context(), &lobbyv1.SendChatRequest{RoomId: "experts", Text: "elsewhere"}))
		ann.ok(ann.say("", "last"))
		screen.untilSaid("last")
		require.Equal(t, []string{"<b>hi</b> all", "last"}, screen.said()[50:])

		bob.ok(bob.say("", "from the blocker"))
		ann.ok(ann.say("", "to everybody"))
		blocked := cat.watch(nil)
		blocked.untilSaid("to everybody")
		require.NotContains(t, blocked.said(), "from the blocker")

		refused(t, refusal.BadChat)(ann.say("", strings.Repeat("é", 501)))
		ann.ok(clusterv1.NewAccountServiceClient(s.Operator(t, "account")).
			SetMute(t.Context(), &clusterv1.SetMuteRequest{User: "ann", Duration: durationpb.New(time.Hour)}))
		refused(t, refusal.Muted)(ann.say("", "hello?"))
	})
}

func TestTableChatReachesPlayersAndSpectators(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, s *apptest.Server) {
		ann, bob, cat := three(t, s)
		table := ann.open(&lobbyv1.OpenTableRequest{Private: true})
		ann.ok(ann.say(table.Id, "early"))
		player, outsider, spectator := bob.watch(nil), cat.watch(nil), cat.watch(&lobbyv1.WatchLobbyRequest{Code: table.Code})
		bob.join("", table.Code)
		player.untilSaid("early")
		cat.ok(cat.Lobby.SendChat(t.Context(), &lobbyv1.SendChatRequest{Code: table.Code, Text: "good luck"}))
		for _, screen := range []*screen{player, spectator} {
			screen.untilSaid("good luck")
			require.Equal(t, []string{"early", "good luck"}, screen.said())
		}
		ann.ok(ann.say("", "in the room"))
		outsider.untilSaid("in the room")
		require.Len(t, outsider.Chat, 1)

		bob.ok(bob.leave(table.Id))
		player.until(func() bool { return player.OwnTable.Table == nil })
		ann.ok(ann.leave(table.Id))
		spectator.until(func() bool { return spectator.WatchedTable.State == closed })
	})
}

func TestInvitations(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, s *apptest.Server) {
		ann, bob, cat := three(t, s)
		refused(t, refusal.NotSeated)(ann.invite(bob))
		id := ann.open(&lobbyv1.OpenTableRequest{Private: true}).Id
		refused(t, refusal.BadRequest)(ann.invite(ann))
		refused(t, refusal.NoSuchUser)(ann.Lobby.Invite(t.Context(), &lobbyv1.InviteRequest{UserId: id}))

		screen := bob.watch(nil)
		ann.ok(ann.invite(bob))
		invitation := screen.untilInvited()
		require.True(t, invitation.Challenge)
		require.Equal(t, "ann", invitation.Sender.Name)
		require.Empty(t, invitation.Table.Code)
		for range 2 {
			bob.ok(bob.Lobby.DeclineInvitation(t.Context(), &lobbyv1.DeclineInvitationRequest{TableId: id}))
		}
		screen.until(func() bool { return len(screen.Invitations.Invitations) == 0 })
		refused(t, refusal.NoSuchTable)(bob.tryJoin(id, ""))

		// A block takes back what is on the screen, and stops what follows without a word.
		ann.ok(ann.invite(bob))
		screen.untilInvited()
		bob.block(ann)
		screen.until(func() bool { return len(screen.Invitations.Invitations) == 0 })
		cat.block(ann)
		ann.ok(ann.invite(cat))
		refused(t, refusal.NoSuchTable)(cat.get(id, ""))
		cat.open(nil)
		refused(t, refusal.CannotInvite)(cat.invite(ann))

		guests := crowd(t, 19, s) // Bob and Cat count as two who have not answered
		for _, guest := range guests[1:] {
			ann.ok(ann.invite(guest))
		}
		refused(t, refusal.CannotInvite)(ann.invite(guests[0]))
		late := guests[4].watch(nil)
		late.untilInvited()
		for _, guest := range guests[1:4] {
			guest.join(id, "")
		}
		late.until(func() bool { return len(late.Invitations.Invitations) == 0 })
		refused(t, refusal.TableFull)(guests[4].tryJoin(id, ""))
	})
}

func TestALaterInvitationReplacesOneThatWasNotSeen(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, s *apptest.Server) {
		ann, bob, cat := three(t, s)
		bob.join(ann.open(nil).Id, "")
		ann.ok(ann.invite(cat))
		cat.block(ann)
		bob.ok(bob.invite(cat))
		require.Equal(t, "bob", cat.watch(nil).untilInvited().Sender.Name)
	})
}

func TestFriendsPlayAndPlayAgain(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, s *apptest.Server) {
		ann, bob, cat := three(t, s)
		ann.befriend(bob)
		screen := bob.watch(nil)
		table := ann.open(&lobbyv1.OpenTableRequest{Private: true, TurnTime: durationpb.New(time.Minute)})
		ann.ok(ann.invite(bob))
		require.False(t, screen.untilInvited().Challenge)
		bob.join(table.Id, "")
		cat.join("", table.Code)
		ann.ok(ann.addBot(table.Id))
		screen.until(func() bool { return screen.OwnTable.Table.GetState() == playing })
		refused(t, refusal.GameNotOver)(ann.rematch(table.Id))

		apptest.Finish(t, table.Id, ann.Player, bob.Player, cat.Player)
		cat.ok(cat.rematch(table.Id))
		ann.ok(ann.say(table.Id, "well played"))
		screen.untilSaid("well played")
		require.Equal(t, table.Id, screen.untilInvited().RematchOfTableId)
		screen.until(func() bool { return screen.OwnTable.Table.RematchTableId != "" })
		require.Equal(t, finished, screen.OwnTable.Table.State)

		clicks := []person{ann, bob, ann, bob}
		require.Equal(t, make([]error, 4), together(4, func(i int) error {
			_, err := clicks[i].rematch(table.Id)
			return err
		}))
		next := ann.table("")
		require.Equal(t, screen.OwnTable.Table.RematchTableId, next.Id)
		require.Equal(t, playing, next.State)
		require.Equal(t, []string{"ann", "bob", "cat", "Medium bot"}, names(next.Players))
		require.Equal(t, time.Minute, next.TurnTime.AsDuration())
		require.True(t, next.Private)
	})
}

func TestARematchKeepsSeatsForItsPlayers(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, s *apptest.Server) {
		people := crowd(t, 5, s)
		ann, bob, stranger := people[0], people[1], people[4]
		id := apptest.Sit(t, nil, ann.Player, bob.Player, people[2].Player, people[3].Player)
		cancelGame(t, s, id)
		refused(t, refusal.NotSeated)(stranger.rematch(id))
		require.Equal(t, make([]error, 3), together(3, func(i int) error {
			_, err := people[1+i].rematch(id)
			return err
		}))
		next := bob.table("")
		require.Len(t, next.Players, 3)
		require.Equal(t, waiting, next.State)
		require.Empty(t, stranger.listed())
		refused(t, refusal.TableFull)(stranger.tryJoin(next.Id, ""))

		ann.ok(ann.Lobby.DeclineInvitation(t.Context(), &lobbyv1.DeclineInvitationRequest{TableId: next.Id}))
		require.True(t, slices.ContainsFunc(stranger.listed(), func(t *lobbyv1.Table) bool { return t.Id == next.Id }))
		require.Equal(t, playing, stranger.join(next.Id, "").State)
	})
}
