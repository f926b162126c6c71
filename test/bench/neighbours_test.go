//go:build linux

package bench

import (
	"errors"
	"fmt"
	"io"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/rig"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/pkg/client"
)

const logins, spectators = 200, 500

// BenchmarkNeighbours is the latency of ordinary tables: left alone, during a burst of logins, during one
// whose clients also connect, and while a crowd watches one of the tables.
func BenchmarkNeighbours(b *testing.B) {
	b.Run("all-in-one", func(b *testing.B) { disturb(b, allInOne) })
	b.Run("five-roles", func(b *testing.B) {
		disturb(b, func(r *rig.Rig, args ...string) *rig.Server { return r.Deploy(1, args...)["gateway"][0] })
	})
}

func disturb(b *testing.B, start func(*rig.Rig, ...string) *rig.Server) {
	r := rig.New(b)
	shared := stores(r, r.Redis(rig.RedisOptions{}))
	// A password is checked at the cost with which it was stored, so only the burst needs the real cost.
	registrar := allInOne(r, append(shared, "--weak-password-hashes=false")...)
	burst := register(b, registrar, "burst", logins)
	registrar.Stop()
	server := start(r, shared...)
	crowd := register(b, server, "crowd", spectators)
	connected := dial(b, server)
	for _, account := range connected {
		_, err := account.Refresh(b.Context(), &accountv1.RefreshRequest{})
		apptest.Refused(b, err, refusal.BadToken)
	}

	for _, neighbours := range []struct {
		name   string
		arrive func(*errgroup.Group)
	}{
		{"alone", func(*errgroup.Group) {}},
		{"logins", func(group *errgroup.Group) { logIn(b, group, connected, burst) }},
		{"arrivals", func(group *errgroup.Group) { logIn(b, group, dial(b, server), burst) }},
		{"spectators", func(group *errgroup.Group) { watch(b, group, crowd) }},
	} {
		var group errgroup.Group
		plan := paced(server.GRPC, tables)
		plan.Seated = func() { neighbours.arrive(&group) }
		b.ReportMetric(run(b, plan).P99, neighbours.name+"-p99-ms")
		require.NoError(b, group.Wait())
	}
}

func register(b *testing.B, server *rig.Server, name string, count int) (players []*apptest.Player) {
	for i := range count {
		players = append(players, apptest.Register(b, server.GRPC, fmt.Sprint(name, i)))
	}
	return players
}

// dial returns a client for each login of a burst. They connect at their first call.
func dial(b *testing.B, server *rig.Server) (accounts []accountv1.AccountServiceClient) {
	for range logins {
		accounts = append(accounts, accountv1.NewAccountServiceClient(apptest.Dial(b, server.GRPC)))
	}
	return accounts
}

// logIn has the players log in, all at once. Those who are told to come back later do.
func logIn(b *testing.B, group *errgroup.Group, accounts []accountv1.AccountServiceClient, players []*apptest.Player) {
	for i, p := range players {
		group.Go(func() error {
			for {
				_, err := accounts[i].Login(b.Context(), &accountv1.LoginRequest{Username: p.Name, Password: apptest.Password})
				if client.RetryAfter(err) == 0 {
					return err
				}
				time.Sleep(client.RetryAfter(err))
			}
		})
	}
}

// watch returns once the whole crowd is watching one table. They stay until its game ends.
func watch(b *testing.B, group *errgroup.Group, crowd []*apptest.Player) {
	listed, err := crowd[0].Lobby.ListTables(b.Context(), &lobbyv1.ListTablesRequest{})
	require.NoError(b, err)
	require.NotEmpty(b, listed.GetTables())
	for _, p := range crowd {
		stream, err := p.Table.WatchTable(b.Context(), &tablev1.WatchTableRequest{TableId: listed.GetTables()[0].GetId()})
		require.NoError(b, err)
		_, err = stream.Recv()
		require.NoError(b, err)
		group.Go(func() (err error) {
			for err == nil {
				_, err = stream.Recv()
			}
			if errors.Is(err, io.EOF) {
				return nil
			}
			return err
		})
	}
}
