//go:build linux

package processes

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/rig"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

func logIn(t testing.TB, p *apptest.Player) error {
	_, err := p.Account.Login(t.Context(), &accountv1.LoginRequest{Username: p.Name, Password: apptest.Password})
	return err
}

// There are more replicas than the pooler has connections, and all migrate at once.
func TestReplicasMigrateAndPlayThroughPgBouncer(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	args := []string{"--redis=" + r.Redis(rig.RedisOptions{}).URL, "--database=" + r.PgBouncer(r.Postgres(), 2), "--rate-limit"}
	var servers []*rig.Server
	for i := range 3 {
		servers = append(servers, r.Server(fmt.Sprint("corazones-", i), args...))
		servers[i].Launch()
	}
	for _, s := range servers {
		s.WaitReady()
	}
	var players []*apptest.Player
	for i, name := range names {
		players = append(players, apptest.Register(t, servers[i%len(servers)].GRPC, name))
		require.NoError(t, logIn(t, players[i]))
	}
	tableID := apptest.Sit(t, shortGame(turnTime), players...)
	apptest.Finish(t, tableID, players...)
	require.Len(t, players[0].Game(t, tableID).GetStandings(), 4)
	for _, s := range servers {
		require.NotContains(t, s.Log(), "SQLSTATE")
	}
}

func TestAMissingRightIsNotRetriedAndLosesNoResult(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	postgres, redis := r.Postgres(), r.Redis(rig.RedisOptions{})
	postgres.Exec(`CREATE USER games; GRANT ALL ON SCHEMA public TO games`)
	server := r.Server("corazones", "--redis="+redis.URL, "--database="+strings.Replace(postgres.URL, "postgres@", "games@", 1))
	server.Start()
	player := apptest.Register(t, server.GRPC, "ann")
	tableID := apptest.Sit(t, shortGame(turnTime), player)

	postgres.Exec(`REVOKE INSERT ON sessions, rating_games FROM games`)
	apptest.Refused(t, logIn(t, player), refusal.Internal)
	require.Contains(t, server.Log(), "permission denied for table sessions")
	apptest.Finish(t, tableID, player)
	awaitMetric(r, server, "corazones_table_results_set_aside", 1)

	postgres.Exec(`GRANT INSERT ON sessions, rating_games TO games`)
	require.NoError(t, logIn(t, player))
	// Its next try is brought forward.
	outbox := strings.Replace(channel(tableID), "entries", "outbox:rating", 1)
	require.NoError(t, redis.Nodes[0].Client.Do(t.Context(), "zadd", outbox, "xx", 1, tableID).Err())
	player.Game(t, tableID)
}

func TestAPostgresPasswordMayHaveAPlus(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	postgres := r.Postgres()
	postgres.Exec(`CREATE USER games PASSWORD 'a+b;c@d'`)
	postgres.Exec(`DO $$ BEGIN EXECUTE format('COPY (VALUES (%L), (%L)) TO %L', 'host all games all scram-sha-256',
		'host all all all trust', current_setting('hba_file')); END $$; SELECT pg_reload_conf()`)
	open := func(userInfo, parameters string) error {
		db, err := sqlstore.OpenPostgres(t.Context(), strings.Replace(postgres.URL, "postgres@", userInfo+"@", 1)+parameters, 2)
		if err == nil {
			err = db.Close()
		}
		return err
	}
	require.Eventually(t, func() bool { return open("games:wrong", "") != nil }, apptest.Patience, pollInterval)
	require.NoError(t, open("games:a+b;c%40d", ""))
	require.NoError(t, open("games", "&password=a+b;c%40d"))
}
