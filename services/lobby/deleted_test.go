package lobby_test

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

func TestADeletedAccountsNameGoesFromTheLobbyAndItsGames(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, s *apptest.Server) {
		const name = "zebedee"
		ctx, gone, people := t.Context(), register(t, s, name), crowd(t, 5, s)
		ann, bob, cat, dan, eve := people[0], people[1], people[2], people[3], people[4]
		ann.befriend(gone)

		finishedID := sitAndDeal(nil, gone, ann)
		cancelGame(t, s, finishedID)
		leftID := sitAndDeal(nil, ann, gone)
		gone.ok(gone.leave(leftID))
		askedID := sitAndDeal(&lobbyv1.OpenTableRequest{Unrated: true}, bob)
		gone.ok(gone.ask(askedID))
		asideID := sitAndDeal(untimed, gone)
		holdingID := cat.open(nil).Id
		cat.ok(cat.invite(gone))
		ownID := gone.join(dan.open(nil).Id, "").Id
		gone.ok(gone.invite(eve))
		ann.ok(ann.say("", "before"))
		for _, id := range []string{"", finishedID, askedID, holdingID} {
			gone.ok(gone.say(id, "goodbye"))
		}
		gone.watch(nil)
		open := ann.watch(nil)
		open.untilSaid("goodbye")

		// The account still exists, as it does to a replica that has yet to hear, so its stream stays open.
		lobby := clusterv1.NewLobbyServiceClient(s.Operator(t, "lobby"))
		for range 2 {
			ann.ok(lobby.FreeSeat(ctx, &clusterv1.FreeSeatRequest{UserId: gone.ID, Deleted: true}))
		}
		ann.ok(ann.say("", "after"))
		open.untilSaid("after")
		open.until(func() bool { return len(open.DeletedUserIds) > 0 && open.People.Count == 1 })
		require.Equal(t, []string{gone.ID}, open.DeletedUserIds)
		require.Equal(t, []string{"before", "goodbye", "after"}, open.said())

		for _, id := range []string{finishedID, leftID, askedID, asideID, holdingID, ownID} {
			for _, p := range people[1:] {
				screen := p.watch(&lobbyv1.WatchLobbyRequest{TableId: id})
				screen.untilSaid("after")
				require.NotContains(t, screen.String(), name)
				require.Equal(t, []string{"before", "after"}, screen.said())
				screen.hangUp()
			}
		}
		for _, id := range []string{finishedID, leftID, asideID} {
			game, err := clusterv1.NewTableServiceClient(s.Operator(t, "table")).ShowGame(ctx, &clusterv1.ShowGameRequest{TableId: id})
			require.NoError(t, err)
			require.NotContains(t, game.String(), name)
		}
	})
}

func TestADeletedAccountsNameGoesFromAGameSetAsideLongAgo(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, bob, _ := s.three()
		id := sitAndDeal(untimed, bob)
		bob.open(nil)
		ann.ok(s.env.Redis.Del(t.Context(), s.env.Redis.Key("{lobby}:named:"+bob.ID)).Result()) // as days would
		ann.ok(s.env.Lobby.FreeSeat(t.Context(), &clusterv1.FreeSeatRequest{UserId: bob.ID, Deleted: true}))
		require.NotContains(t, names(ann.table(id).Players), "bob")
	})
}

func TestDeletingAnAccountErasesWhatItSaid(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, bob, _ := s.three()
		ann.befriend(bob)
		id := ann.open(nil).Id
		bob.ok(bob.say("", "in the room"))
		bob.ok(bob.say(id, "at the table"))
		screen := ann.watch(nil)

		bob.ok(bob.Account.DeleteAccount(t.Context(), &accountv1.DeleteAccountRequest{Password: apptest.Password}))
		redis := s.env.Redis
		require.Zero(t, redis.Exists(t.Context(), redis.Key("{lobby}:chat:room:main"), redis.Key("{lobby}:chat:table:"+id)).Val())
		screen.until(func() bool { return len(screen.DeletedUserIds) == 1 && len(screen.Friends.Friends) == 0 })
	})
}

// A stream renews its ticket until its session's end reaches it. A simulation checks no sessions, so this needs a server.
func TestDeletingAnAccountEndsItsSearch(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, s *apptest.Server) {
		bob := register(t, s, "bob")
		search := bob.search(nil)
		untilMetric(t, s, "corazones_match_queue 1")

		bob.ok(bob.Account.DeleteAccount(t.Context(), &accountv1.DeleteAccountRequest{Password: apptest.Password}))
		_, err := search.table()
		require.Equal(t, codes.Unauthenticated, status.Code(err))
		untilMetric(t, s, "corazones_match_queue 0")
	})
}

func TestDeletingAnAccountDropsATicketThatADeadReplicaLeft(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		replica := s.addLobby()
		bob := replica.register("bob")
		require.NoError(t, bob.search(nil).err)
		synctest.Wait()
		replica.kill()
		queue := s.env.Redis.Key("{lobby}:queue")
		require.EqualValues(t, 1, s.env.Redis.ZCard(t.Context(), queue).Val())

		bob.ok(bob.Account.DeleteAccount(t.Context(), &accountv1.DeleteAccountRequest{Password: apptest.Password}))
		synctest.Wait()
		require.Zero(t, s.env.Redis.ZCard(t.Context(), queue).Val())
	})
}
