//go:build linux

package processes

import (
	"fmt"
	"log/slog"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/rig"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
)

const (
	turnTime     = time.Minute
	pollInterval = 25 * time.Millisecond
)

func awaitMetric(r *rig.Rig, s *rig.Server, name string, want float64) {
	r.Await(name, func() error {
		if got := s.Metric(name); got != want {
			return fmt.Errorf("it is %v, not %v", got, want)
		}
		return nil
	})
}

func TestARedisUserIsToldWhichRightsItLacks(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	node := r.Redis(rig.RedisOptions{}).Nodes[0]
	server := r.Server("corazones", "--redis=redis://games:secret@"+node.Addr)
	grant := func(rules string) {
		command := []any{"acl", "setuser", "games", "reset", "on", ">secret"}
		for rule := range strings.FieldsSeq(rules) {
			command = append(command, rule)
		}
		require.NoError(t, node.Client.Do(t.Context(), command...).Err())
	}
	lacks := func(rules string) string {
		grant(rules)
		before := len(server.Log())
		server.Launch()
		require.Eventually(t, func() bool { return !server.Running() }, apptest.Patience, pollInterval, "it started with %s", rules)
		line := regexp.MustCompile(`lacks rights \((.*)\); grant them with ACL SETUSER NAME (.*)`).FindStringSubmatch(server.Log()[before:])
		require.NotNil(t, line, server.Log())
		require.Equal(t, "~corazones:* &corazones:* +@all -@dangerous +info", line[2])
		return line[1]
	}
	require.Equal(t, "&corazones:*", lacks("~corazones:* +@all"))
	require.Equal(t, "&corazones:*", lacks("~corazones:* &corazones:{lobby}:* +@all"))
	require.Equal(t, "~corazones:*", lacks("~other:* &* +@all"))
	require.Equal(t, "+info", lacks("~* &* +@all -@dangerous"))
	require.Equal(t, "+time +pubsub|numsub", lacks("~* &* +@all -time -pubsub"))
	require.Contains(t, lacks("~* &* +@all -@scripting"), "eval")

	// What it asks for is all that it needs.
	const least = "~corazones:* &corazones:* +info +eval +get +publish "
	grant(least + lacks(least))
	require.NoError(t, node.Client.ACLLogReset(t.Context()).Err())
	server.Start()
	player := apptest.Register(t, server.GRPC, "ann")
	lobby, err := player.Lobby.WatchLobby(t.Context(), &lobbyv1.WatchLobbyRequest{})
	require.NoError(t, err)
	_, err = lobby.Recv()
	require.NoError(t, err)
	tableID := apptest.Sit(t, shortGame(turnTime), player)
	_, err = player.Lobby.SendChat(t.Context(), &lobbyv1.SendChatRequest{TableId: tableID, Text: "hello"})
	require.NoError(t, err)
	apptest.Finish(t, tableID, player)
	player.Game(t, tableID)
	for _, denied := range node.Client.ACLLog(t.Context(), 100).Val() {
		require.Contains(t, denied.Object, "client", "only the client's naming of itself may be refused")
	}
}

func TestAPasswordWithAPlusWorksInEachFormOfURL(t *testing.T) {
	t.Parallel()
	const password, written = "a+b c;d=^ñ@", "a+b c;d=^ñ%40"
	open := func(t *testing.T, rawURL string) {
		store, err := redisstore.Open(t.Context(), rawURL, "", nil, slog.Default())
		require.NoError(t, err, rawURL)
		defer store.Close()
		require.NoError(t, store.Set(t.Context(), "key", 1, 0).Err())
		require.NoError(t, store.RequireRights(t.Context(), "key", "channel"))
	}
	for form, start := range map[string]func(*rig.Rig, rig.RedisOptions) *rig.Redis{"standalone": (*rig.Rig).Redis, "cluster": (*rig.Rig).Cluster} {
		t.Run(form, func(t *testing.T) {
			t.Parallel()
			open(t, "redis://:"+written+"@"+start(rig.New(t), rig.RedisOptions{Password: password}).Nodes[0].Addr)
		})
	}
	t.Run("sentinel", func(t *testing.T) {
		t.Parallel()
		sentinel := "redis://" + rig.New(t).Sentinel(rig.RedisOptions{Password: password}).Sentinels[0].Addr + "?master_name=main&password="
		open(t, sentinel+written)
		open(t, sentinel+url.QueryEscape(password)) // which writes the space as +
	})
}

func TestEmptyingAnyShardChangesAClustersIdentity(t *testing.T) {
	t.Parallel()
	cluster := rig.New(t).Cluster(rig.RedisOptions{})
	store, err := redisstore.Open(t.Context(), cluster.URL, redisstore.DefaultPrefix, nil, slog.Default())
	require.NoError(t, err)
	defer store.Close()
	identity := func() string {
		name, err := store.Identity(t.Context(), store.Key("lobby:redis-id:"))
		require.NoError(t, err)
		return name
	}
	for _, shard := range cluster.Primaries() {
		before := identity()
		require.Equal(t, before, identity())
		require.NoError(t, shard.Client.FlushAll(t.Context()).Err())
		require.NotEqual(t, before, identity())
	}
}

func TestAFullRedisCanBeFreed(t *testing.T) {
	t.Parallel()
	r, ctx := rig.New(t), t.Context()
	redis := r.Redis(rig.RedisOptions{})
	client := redis.Nodes[0].Client
	limit := func(bytes string) { require.NoError(t, client.ConfigSet(ctx, "maxmemory", bytes).Err()) }
	args := append(stores(r, redis.URL), "--drain-time=0")
	limit("1")
	apptest.Start(t, args...).Stop() // a first start
	limit("0")
	first := apptest.Start(t, args...)
	players := apptest.Players(t, first.GRPC, names...)
	ended, freed, kept := apptest.Sit(t, nil, players[0]), apptest.Sit(t, nil, players[1]), apptest.Sit(t, shortGame(turnTime), players[2])
	first.Stop()

	limit("1")
	server := apptest.Start(t, args...)
	for i, p := range players {
		players[i] = p.At(t, server.GRPC)
	}
	_, readyErr := players[2].Table.Ready(ctx, &tablev1.ReadyRequest{TableId: kept})
	_, openErr := players[3].Lobby.OpenTable(ctx, &lobbyv1.OpenTableRequest{})
	for _, err := range []error{readyErr, openErr} {
		apptest.Refused(t, err, refusal.Unavailable)
		require.ErrorContains(t, err, "no room for games")
	}
	require.Contains(t, server.Log(), "Redis is full")

	lobby, table := clusterv1.NewLobbyServiceClient(server.Operator(t, "lobby")), clusterv1.NewTableServiceClient(server.Operator(t, "table"))
	stopped, err := lobby.SetNewGames(ctx, &clusterv1.SetNewGamesRequest{Stopped: true})
	require.NoError(t, err)
	require.EqualValues(t, 3, stopped.GetPlayingCount())
	_, err = table.CancelGame(ctx, &clusterv1.CancelGameRequest{TableId: ended})
	require.NoError(t, err)
	_, err = lobby.FreeSeat(ctx, &clusterv1.FreeSeatRequest{UserId: players[1].ID})
	require.NoError(t, err)
	for _, tableID := range []string{ended, freed} {
		keys := client.Keys(ctx, "*:"+tableID).Val()
		require.Len(t, keys, 2, "the log and the lobby's table")
		for _, key := range keys {
			require.Eventually(t, func() bool { return client.PTTL(ctx, key).Val() > 0 }, apptest.Patience, pollInterval, "%s must expire", key)
		}
	}
	_, err = lobby.SetNewGames(ctx, &clusterv1.SetNewGamesRequest{})
	require.NoError(t, err)

	limit("0")
	apptest.Finish(t, kept, players[2])
}

func TestAFullRedisStillSetsARefusedResultAside(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	redis, postgres := r.Redis(rig.RedisOptions{}), r.Postgres()
	server := r.Server("corazones", "--redis="+redis.URL, "--database="+postgres.URL)
	server.Start()
	player := apptest.Register(t, server.GRPC, "ann")
	tableID := apptest.Sit(t, shortGame(turnTime), player)
	postgres.Exec(`ALTER TABLE rating_games RENAME TO elsewhere`)
	require.NoError(t, redis.Nodes[0].Client.ConfigSet(t.Context(), "maxmemory", "1").Err())
	_, err := player.Lobby.LeaveTable(t.Context(), &lobbyv1.LeaveTableRequest{TableId: tableID}) // which ends the game
	require.NoError(t, err)
	awaitMetric(r, server, "corazones_table_results_set_aside", 1)
}
