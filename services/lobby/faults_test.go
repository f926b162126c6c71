package lobby_test

import (
	"io"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/format"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// relay stands between a server and one of its peers until it is cut, and from then on hangs up at once.
func relay(t *testing.T, target string) (addr string, cut func()) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	var workers sync.WaitGroup
	severed := make(chan struct{})
	var open sync.RWMutex // read-locked by each connection
	cut = sync.OnceFunc(func() {
		close(severed)
		open.Lock()
		defer open.Unlock()
	})
	workers.Go(func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			workers.Go(func() {
				open.RLock()
				defer open.RUnlock()
				defer near.Close()
				select {
				case <-severed:
					return
				default:
				}
				if far, err := net.Dial("tcp", target); err == nil {
					defer far.Close()
					workers.Go(func() { _, _ = io.Copy(near, far) })
					workers.Go(func() { _, _ = io.Copy(far, near) })
					<-severed
				}
			})
		}
	})
	t.Cleanup(func() {
		cut()
		require.NoError(t, listener.Close())
		workers.Wait()
	})
	return listener.Addr().String(), cut
}

var clustered = []string{"--cluster-listen=127.0.0.1:0", "--cluster-secret=" + strings.Repeat("test", 8)}

func TestAFullTableStartsAfterItsLobbyDies(t *testing.T) {
	t.Parallel()
	stores := apptest.RealStores(t)
	nowhere, cut := relay(t, "")
	cut()
	first := apptest.Start(t, slices.Concat(stores, clustered, []string{"--table-addr=" + nowhere, "account", "lobby", "rating", "gateway"})...)
	id := apptest.Sit(t, nil, register(t, first, "ann").Player)
	first.Stop()

	tables := clusterv1.NewTableServiceClient(apptest.Start(t, stores...).Operator(t, "table"))
	apptest.Eventually(t, func() error {
		_, err := tables.GetGameStatus(t.Context(), &clusterv1.GetGameStatusRequest{TableId: id})
		return err
	})
}

func TestSeatingGoesOnWithoutAccountAndRating(t *testing.T) {
	t.Parallel()
	stores := slices.Concat(apptest.RealStores(t), clustered)
	nowhere, cut := relay(t, "")
	cut()
	back := apptest.Start(t, append(stores, "--lobby-addr="+nowhere, "account", "rating")...)
	addr, cut := relay(t, back.Cluster)
	front := apptest.Start(t, append(stores, "--account-addr="+addr, "--rating-addr="+addr, "--rate-limit", "lobby", "table", "gateway")...)
	ann, bob, cat := three(t, front)
	cut()

	screen := bob.watch(nil)
	require.Nil(t, screen.Friends)
	id := apptest.Sit(t, nil, ann.Player, bob.Player)
	screen.until(func() bool { return screen.OwnTable.Table.GetState() == playing })
	for range 25 { // more than any rate limit allows
		refused(t, refusal.Unavailable)(ann.say(id, "a mute cannot be checked"))
		refused(t, refusal.Unavailable)(ann.invite(cat))
		refused(t, refusal.Unavailable)(cat.search(nil).table())
	}
	refused(t, refusal.Unavailable)(cat.Lobby.OpenTable(t.Context(), &lobbyv1.OpenTableRequest{RoomId: "experts"}))
}

func TestARewoundLobbyAdoptsTheRealGame(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t, apptest.RealStores(t)...)
	ann, bob, cat := three(t, s)
	store, ctx := redisOf(t, s), t.Context()
	id := ann.open(nil).Id
	ann.ok(ann.addBot(id))
	key := store.Key("{lobby}:table:" + id)
	before := store.Get(ctx, key).Val()
	bob.join(id, "")
	cat.join(id, "")
	deal(id, ann, bob, cat)
	elsewhere := register(t, s, "dan").open(nil).Id

	// Bob's and Cat's seats are lost, and Cat has found another.
	rewind := store.TxPipeline()
	rewind.Set(ctx, key, before, 0)
	rewind.Del(ctx, store.Key("{lobby}:seat:"+bob.ID))
	rewind.Set(ctx, store.Key("{lobby}:seat:"+cat.ID), elsewhere, 0)
	ann.ok(rewind.Exec(ctx))

	tables := clusterv1.NewTableServiceClient(s.Operator(t, "table"))
	eventually(t, "the game learns that Cat has gone", func() bool {
		game, err := tables.GetGameStatus(ctx, &clusterv1.GetGameStatusRequest{TableId: id})
		return err == nil && slices.Equal([]string{cat.ID}, game.Status.LeftIds)
	})
	require.Equal(t, []string{"ann", "Medium bot", "bob", "cat"}, names(bob.table("").Players))

	// An operator can free a seat that its table does not know of.
	freed, err := clusterv1.NewLobbyServiceClient(s.Operator(t, "lobby")).FreeSeat(ctx, &clusterv1.FreeSeatRequest{UserId: cat.ID})
	require.NoError(t, err)
	require.Equal(t, elsewhere, freed.TableId)
	cat.open(nil)
}

func TestANewerFormatIsLeftAlone(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t, apptest.RealStores(t)...)
	ann, bob, _ := three(t, s)
	store, id := redisOf(t, s), ann.open(nil).Id
	key := store.Key("{lobby}:table:" + id)
	version, err := proto.Marshal(&storedv1.LobbyTable{Version: format.Latest + 1})
	require.NoError(t, err)
	ann.ok(store.Append(t.Context(), key, string(version)).Result())
	newer := store.Get(t.Context(), key).Val()

	refused(t, refusal.Unavailable)(bob.tryJoin(id, ""))
	refused(t, refusal.Unavailable)(ann.leave(id))
	require.Empty(t, bob.listed())
	require.Equal(t, newer, store.Get(t.Context(), key).Val())
}

func TestEveryKeyExpiresOnceEveryoneHasGone(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t, append(apptest.RealStores(t), "--rate-limit")...)
	ann, bob, cat := three(t, s)
	screen, search := ann.watch(nil), cat.search(nil)
	id := apptest.Sit(t, &lobbyv1.OpenTableRequest{Private: true}, ann.Player, bob.Player)
	ann.ok(ann.Lobby.SendChat(t.Context(), &lobbyv1.SendChatRequest{Text: "room", RequestId: "1"}))
	ann.ok(ann.say(id, "table"))
	bob.ok(bob.leave(id))
	cancelGame(t, s, id)
	ann.ok(ann.rematch(id))
	ann.ok(ann.invite(cat))
	ann.ok(ann.leave(ann.table("").Id))
	bob.ok(bob.leave(bob.open(nil).Id))
	aside := apptest.Sit(t, &lobbyv1.OpenTableRequest{Untimed: true}, bob.Player)
	bob.ok(bob.leave(bob.open(nil).Id))
	bob.ok(bob.leave(aside))
	clubID := ann.found()
	inClub := ann.watch(in(clubID))
	ann.ok(ann.sayIn(clubID, "club"))
	ann.ok(ann.leave(ann.open(&lobbyv1.OpenTableRequest{RoomId: clubID}).Id))
	club, arranged, unplayed := organiserOf(t, s), round("cup", 1, ann), round("another cup", 1, ann)
	arranged.Setup.Occasion.ClubId, unplayed.Setup.Occasion.ClubId = clubID, clubID
	for _, request := range []*clusterv1.SeatPlayersRequest{daily("2030-01-01", ann), arranged, unplayed} {
		club.seat(request)
	}
	cancelGame(t, s, arranged.Setup.TableId)
	ann.ok(club.FreeSeat(t.Context(), &clusterv1.FreeSeatRequest{UserId: ann.ID}))
	inClub.hangUp()
	screen.hangUp()
	search.hangUp()

	store := redisOf(t, s)
	marks := []string{store.Key("lobby:redis-id:0"), store.Key("{lobby}:database")}
	eventually(t, "no key is permanent but the stores' marks", func() bool {
		keys := slices.DeleteFunc(store.Keys(t.Context(), store.Key("*lobby*")).Val(), func(key string) bool { return slices.Contains(marks, key) })
		require.NotEmpty(t, keys)
		return !slices.ContainsFunc(keys, func(key string) bool { return store.TTL(t.Context(), key).Val() == -1 })
	})
}
