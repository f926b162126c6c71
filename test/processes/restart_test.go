//go:build linux

package processes

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"

	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/rig"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

// spareTable starts one replica of each role, and returns a second table replica that is not yet running.
// So every stream goes to the first.
func spareTable(r *rig.Rig) (rig.Deployment, *rig.Server) {
	roles := r.Plan(2, stores(r, r.Redis(rig.RedisOptions{}).URL)...)
	spare := roles["table"][1]
	for role := range roles {
		roles[role] = roles[role][:1]
	}
	roles.Start()
	return roles, spare
}

func TestAGameOutlivesItsTableReplica(t *testing.T) {
	t.Parallel()
	roles, spare := spareTable(rig.New(t))
	players := apptest.Players(t, roles["gateway"][0].GRPC, names...)
	g := play(t, apptest.Sit(t, shortGame(time.Minute), players...), players, midTrick)
	g.reachStop()
	spare.Start()
	roles["table"][0].Kill()
	require.Len(t, look(t, players[0], g.id).GetTrick(), 2)
	g.release()
	g.finishUnbroken()
}

func TestALobbyKilledAsTheTableFillsStartsOneGame(t *testing.T) {
	t.Parallel()
	for _, moment := range []string{"before it starts the game", "before it hears that the game has started"} {
		t.Run(moment, func(t *testing.T) {
			t.Parallel()
			r, ctx := rig.New(t), t.Context()
			redis := r.Redis(rig.RedisOptions{})
			roles := r.Plan(1, stores(r, redis.URL)...)
			lobby, toTable := roles["lobby"][0], r.Proxy(roles["table"][0].Cluster)
			lobby.Args = append(lobby.Args, "--table-addr="+toTable.Addr)
			roles.Start()
			players := apptest.Players(t, roles["gateway"][0].GRPC, names...)
			opened, err := players[0].Lobby.OpenTable(ctx, shortGame(time.Minute))
			require.NoError(t, err)
			join := &lobbyv1.JoinTableRequest{TableId: opened.GetTable().GetId()}
			for _, p := range players[1:3] {
				_, err := p.Lobby.JoinTable(ctx, join)
				require.NoError(t, err)
			}

			keys := func(pattern string) []string { return redis.Nodes[0].Client.Keys(ctx, pattern).Val() }
			awaited, table := "*:checks:playing", roles["table"][0]
			if moment == "before it starts the game" {
				table.Pause()
			} else {
				// Only the call that starts a game carries the players' names.
				awaited = "*:log:*"
				toTable.HoldReplies(names[3])
			}
			joined := make(chan struct{})
			go func() {
				defer close(joined)
				_, _ = players[3].Lobby.JoinTable(ctx, join) // the lobby dies under it
			}()
			r.Await(awaited, func() error {
				if len(keys(awaited)) == 0 {
					return errors.New("no such key")
				}
				return nil
			})
			lobby.Kill()
			<-joined
			table.Resume()

			// Nobody asks again: the next lobby has to find the table by itself.
			lobby.Start()
			play(t, join.GetTableId(), players).finishUnbroken()
			require.Len(t, keys("*:log:*"), 1)
			games, err := players[3].Rating.ListGames(ctx, &ratingv1.ListGamesRequest{})
			require.NoError(t, err)
			require.Len(t, games.GetGames(), 1)
		})
	}
}

func TestTheEmbeddedDefaultGoesOnFromTheSameCard(t *testing.T) {
	t.Parallel()
	// Were the stop to wait for the open streams, it would outlast the test's patience.
	server := rig.New(t).Server("corazones", "--drain-time=1h")
	server.Start()
	players := apptest.Players(t, server.GRPC, names...)
	g := play(t, apptest.Sit(t, shortGame(time.Minute), players...), players, midTrick)
	g.reachStop()
	before := look(t, players[0], g.id)

	server.Stop()
	server.Start()
	g.reconnect()
	after := look(t, players[0], g.id)
	after.ServerTime, after.Clock.Deadline = before.GetServerTime(), before.GetClock().GetDeadline()
	require.True(t, proto.Equal(before, after), "before: %v\nafter: %v", before, after)
	g.release()
	g.finishUnbroken()
}
