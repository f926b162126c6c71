package account_test

import (
	"log/slog"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/storetest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
)

// awaitLosses waits until the metric shows just these kinds, in the order of their names, and each is logged.
func (s *server) awaitLosses(kinds ...string) {
	s.t.Helper()
	eventually(s.t, func() bool {
		var shown []string
		for _, match := range regexp.MustCompile(`corazones_store_loss\{kind="(\w+)"\} 1`).FindAllStringSubmatch(s.Metrics(s.t), -1) {
			shown = append(shown, match[1])
		}
		return slices.Equal(shown, kinds)
	})
	for _, kind := range kinds {
		require.Regexp(s.t, `level=ERROR .* kind=`+kind, s.Log())
	}
}

// redis opens the server's real Redis, and returns it with the key of its copy of the mark.
func (s *server) redis() (store *redisstore.Store, mark string) {
	store, err := redisstore.Open(s.t.Context(), s.Config.Redis, s.Config.RedisPrefix, nil, slog.Default())
	require.NoError(s.t, err)
	s.t.Cleanup(func() { require.NoError(s.t, store.Close()) })
	return store, store.Key("{lobby}:database")
}

// awaitMark waits until the database's mark covers every session, and a real Redis has a copy of it.
func (s *server) awaitMark() {
	s.t.Helper()
	eventually(s.t, func() bool {
		marks := s.query(`SELECT database_id || ' ' || generation FROM store_mark
			WHERE activity = (SELECT batch + (SELECT COALESCE(MAX(refresh_time), 0) FROM sessions) FROM ended_sessions_head)`)
		if len(marks) == 0 {
			return false
		}
		if s.Config.Redis == "" {
			return true
		}
		store, key := s.redis()
		return store.Get(s.t.Context(), key).Val() == marks[0]
	})
}

func (s *server) requireNoLoss() {
	s.t.Helper()
	s.awaitMark()
	require.Empty(s.t, s.query(`SELECT kind FROM store_losses`))
}

func openTable(t *testing.T, p *apptest.Player) error {
	_, err := p.Lobby.OpenTable(t.Context(), &lobbyv1.OpenTableRequest{})
	return err
}

func TestOrdinaryUseIsNoLoss(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		ana := s.register("ana")
		s.requireNoLoss()
		_, sessionID := names(t, ana)
		require.NoError(t, s.logout(ana))
		ended, err := s.checkSession(ana)
		require.NoError(t, err)
		require.Equal(t, []string{sessionID}, ended)
		s = s.restart()
		s.login("ana")
		s.requireNoLoss()
	})
}

func TestAnEmptiedRedisIsReportedForAnHourAndStopsNothing(t *testing.T) {
	a, b := replicas(t)
	ana := apptest.Register(t, a.GRPC, "ana")
	a.requireNoLoss()
	store, _ := a.redis()
	require.NoError(t, store.Del(t.Context(), store.Keys(t.Context(), store.Key("*")).Val()...).Err())
	a.awaitLosses("redis_lost")
	b.awaitLosses("redis_lost")
	require.NoError(t, openTable(t, ana))

	a.awaitMark()
	b.Stop()
	a = a.restart()
	a.awaitLosses("redis_lost")
	a.exec(`UPDATE store_losses SET notice_time = notice_time - $1`, time.Hour.Milliseconds())
	a.awaitLosses()
}

func TestAStoreThatIsReplacedIsReportedAtTheStart(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ kind, embedded string }{
		"SQLite beside Redis":                  {"database_lost", "--database="},
		"the embedded Redis beside PostgreSQL": {"redis_lost", "--redis="},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			args := append(apptest.RealStores(t), c.embedded)
			s := connect(t, apptest.Start(t, args...))
			s.requireNoLoss()
			s.Stop()
			connect(t, apptest.Start(t, args...)).awaitLosses(c.kind) // in a new data directory
		})
	}
}

func TestStoresWithoutAMarkAreJudgedByWhatTheyHold(t *testing.T) {
	t.Parallel()
	args := apptest.RealStores(t)
	s := connect(t, apptest.Start(t, args...))
	require.NoError(t, openTable(t, apptest.Register(t, s.GRPC, "ana")))
	stopAndUnmark := func() {
		s.Stop()
		store, mark := s.redis()
		require.NoError(t, store.Del(t.Context(), mark, store.Key("lobby:redis-id:0")).Err())
		s.exec(`DELETE FROM store_mark`)
	}
	stopAndUnmark()
	s = connect(t, apptest.Start(t, args...))
	s.requireNoLoss()
	stopAndUnmark()
	connect(t, apptest.Start(t, append(args, "--database="+storetest.DatabaseURL(t))...)).awaitLosses("database_lost")
}

func TestTablesThatVanishAreReportedUntilTheyAreBack(t *testing.T) {
	each(t, func(_ *testing.T, s *server) {
		s.exec(`ALTER TABLE store_losses RENAME TO elsewhere`)
		s.awaitLosses("database_lost")
		s.exec(`ALTER TABLE elsewhere RENAME TO store_losses`)
		s.awaitLosses()
	})
}

// This is all that shows a restore of the embedded stores, which go back together.
func TestAUserWhoIsGoneStopsPlaying(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		ana, bea := apptest.Register(t, s.GRPC, "ana"), apptest.Register(t, s.GRPC, "bea")
		require.NoError(t, openTable(t, bea))
		stream, err := ana.Lobby.WatchLobby(t.Context(), &lobbyv1.WatchLobbyRequest{})
		require.NoError(t, err)
		_, err = stream.Recv()
		require.NoError(t, err)

		s.exec(`DELETE FROM users WHERE id = $1`, ana.ID)
		s.awaitLosses("database_older")
		for err == nil {
			_, err = stream.Recv()
		}
		apptest.Refused(t, err, refusal.BadToken)
		apptest.Refused(t, openTable(t, ana), refusal.BadToken)
		_, err = bea.Lobby.ListTables(t.Context(), &lobbyv1.ListTablesRequest{})
		require.NoError(t, err)
	})
}

func TestAChangeThatEndsNoSessionStillAdvancesTheMark(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		ana, bea := s.register("ana"), s.register("bea")
		require.NoError(t, s.logout(bea))
		// The sum that the mark follows, read at once, since the mark itself also moves for the lobby's reasons.
		const activity = `SELECT batch + (SELECT MAX(refresh_time) FROM sessions) FROM ended_sessions_head`
		before := s.query(activity)
		requireAdvanced := func(_ any, err error) {
			t.Helper()
			require.NoError(t, err)
			after := s.query(activity)
			require.NotEqual(t, before, after)
			before = after
		}
		requireAdvanced(s.cluster().SetBan(t.Context(), &clusterv1.SetBanRequest{User: "bea", Banned: true}))
		requireAdvanced(s.cluster().SetBan(t.Context(), &clusterv1.SetBanRequest{User: "bea"}))
		requireAdvanced(s.cluster().ResetPassword(t.Context(), &clusterv1.ResetPasswordRequest{User: "bea"}))
		requireAdvanced(s.ChangePassword(ana.ctx, &accountv1.ChangePasswordRequest{CurrentPassword: password, NewPassword: "queen of spades"}))
		s.requireNoLoss()
	})
}

func TestGoingBackToTheRightDatabaseIsReportedAndTheLogSaysWhy(t *testing.T) {
	t.Parallel()
	args := apptest.RealStores(t)
	for _, args := range [][]string{args, append(args, "--database="+storetest.DatabaseURL(t))} {
		s := connect(t, apptest.Start(t, args...))
		s.awaitMark()
		s.Stop()
	}
	s := connect(t, apptest.Start(t, args...))
	s.awaitLosses("database_lost")
	require.Contains(t, s.Log(), "if you have just corrected or restored it")
}
