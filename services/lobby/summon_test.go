package lobby_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

func TestASummonsFetchesWhoeverKeepsNobodyWaiting(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, bob, cat := s.three()
		dan, eve, fay, club := s.register("dan"), s.register("eve"), s.register("fay"), s.organiser()
		waitingID, asideID, aloneID := ann.open(nil).Id, sitAndDeal(untimed, bob), sitAndDeal(nil, cat)
		sharedID := sitAndDeal(&lobbyv1.OpenTableRequest{Unrated: true}, eve, fay)
		dan.ok(dan.ask(sharedID))
		request := round("cup", 1, ann, bob, cat, dan)

		request.Summon = false
		refused(t, refusal.AlreadySeated)(club.trySeat(request))
		request.Summon = true
		ann.ok(club.SetNewGames(t.Context(), &clusterv1.SetNewGamesRequest{Stopped: true}))
		refused(t, refusal.NewGamesStopped)(club.trySeat(request))
		require.Equal(t, waitingID, ann.table("").Id)
		require.Equal(t, aloneID, cat.table("").Id)
		ann.ok(club.SetNewGames(t.Context(), &clusterv1.SetNewGamesRequest{}))

		id, seated := club.seat(request)
		require.Equal(t, []string{"ann", "bob", "cat", "dan"}, seated)
		refused(t, refusal.NoSuchTable)(ann.get(waitingID, ""))
		require.Equal(t, asideID, bob.watch(nil).SetAsideTable.Table.GetId())
		require.True(t, s.status(aloneID).Ended)
		eventually(t, "the request is withdrawn", func() bool { return len(eve.table(sharedID).SeatRequests) == 0 })

		// A repeat fetches nobody a second time.
		cat.ok(cat.leave(id))
		aloneID = sitAndDeal(nil, cat)
		_, again := club.seat(request)
		require.Equal(t, seated, again)
		require.Equal(t, aloneID, cat.table("").Id)

		_, seated = club.seat(round("another cup", 1, ann, eve, cat))
		require.Equal(t, []string{"Medium bot", "Medium bot", "cat", "Easy bot"}, seated)
		_, seated = club.seat(round("cup", 2, cat))
		require.Empty(t, seated, "a game against bots may be another tournament's")
		_, seated = club.seat(round("cup", 0, ann))
		require.Empty(t, seated, "a late call for an earlier round")
		require.Equal(t, []string{cat.ID}, s.status(id).LeftIds)
		require.Empty(t, s.status(sharedID).LeftIds)
	})
}

func TestNobodyIsBusyInAGameThatHasEnded(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann, bob, _ := s.three()
		sharedID, tooSoon := sitAndDeal(nil, ann, bob), round("cup", 1, ann, bob)
		_, seated := s.organiser().seat(tooSoon)
		require.Empty(t, seated)
		refused(t, refusal.NoSuchTable)(ann.get(tooSoon.Setup.TableId, ""))

		s.cut(clusterv1.LobbyService_CloseTable_FullMethodName)
		s.cancelGame(sharedID)
		_, seated = s.organiser().seat(tooSoon)
		require.Empty(t, seated, "a repeat gets the first answer")
		next, mend := round("cup", 2, ann, bob), s.cut(clusterv1.TableService_GetGameStatus_FullMethodName)
		refused(t, refusal.Unavailable)(s.organiser().trySeat(next))
		mend()
		_, seated = s.organiser().seat(next)
		require.Equal(t, []string{"ann", "bob"}, seated[:2])
		require.Empty(t, ann.table(sharedID).LeaverIds)
	})
}

// lose deletes the keys that match a pattern, of which there must be some.
func lose(t *testing.T, store *redisstore.Store, pattern string) {
	t.Helper()
	keys := store.Keys(t.Context(), store.Key(pattern)).Val()
	require.NotEmpty(t, keys)
	require.NoError(t, store.Del(t.Context(), keys...).Err())
}

func TestALostTableKeepsNobodyFromAnother(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t, apptest.RealStores(t)...)
	ann, bob, cat := three(t, s)
	club, store, request := organiserOf(t, s), redisOf(t, s), round("cup", 1, ann, bob, cat)
	id, seated := club.seat(request)
	lose(t, store, "{lobby}:table:"+id)
	_, again := club.seat(request)
	require.Equal(t, seated, again)
	require.Equal(t, id, ann.table("").Id)

	lose(t, store, "{lobby}:table:"+id)
	cat.ok(club.UnseatPlayer(t.Context(), &clusterv1.UnseatPlayerRequest{TableId: id, UserId: cat.ID}))
	game, err := clusterv1.NewTableServiceClient(s.Operator(t, "table")).GetGameStatus(t.Context(), &clusterv1.GetGameStatusRequest{TableId: id})
	require.NoError(t, err)
	require.Equal(t, []string{cat.ID}, game.Status.LeftIds)
	_, seated = club.seat(round("another cup", 1, ann))
	require.Contains(t, seated, "ann")
	lose(t, store, "{lobby}:table:"+sitAndDeal(untimed, bob))
	sitAndDeal(untimed, bob)
}

func TestATableWhoseGameIsLostEnds(t *testing.T) {
	t.Parallel()
	simulate(t, func(t *testing.T, s *simulation) {
		ann := s.register("ann")
		request := round("cup", 1, ann)
		s.cut(clusterv1.TableService_SubmitSetup_FullMethodName)
		refused(t, refusal.Unavailable)(s.organiser().trySeat(request))
		refused(t, refusal.AlreadySeated)(ann.Lobby.OpenTable(t.Context(), nil))
		earlier, err := proto.Marshal(&storedv1.LobbyTable{StartTime: time.Now().Add(-10 * time.Minute).UnixMilli()})
		require.NoError(t, err)
		key := s.env.Redis.Key("{lobby}:table:" + request.Setup.TableId)
		ann.ok(s.env.Redis.Set(t.Context(), key, s.env.Redis.Get(t.Context(), key).Val()+string(earlier), 0).Result()) // as ten minutes would
		require.Equal(t, finished, ann.table(request.Setup.TableId).State)
		ann.open(nil)
	})
}
