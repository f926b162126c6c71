package account_test

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/role"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/storetest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	"github.com/corazones-online/corazones/services/account"
)

// names returns the ids of an access token's key and session.
func names(t *testing.T, l login) (keyID, sessionID string) {
	claims := jwt.MapClaims{}
	token, _, err := jwt.NewParser().ParseUnverified(l.GetAccessToken(), claims)
	require.NoError(t, err)
	return token.Header["kid"].(string), claims["sid"].(string)
}

// trust returns what a new watcher is sent first.
func (s *server) trust() *clusterv1.WatchTrustResponse {
	ctx, cancel := context.WithCancel(s.t.Context())
	defer cancel()
	stream, err := s.cluster().WatchTrust(ctx, &clusterv1.WatchTrustRequest{})
	require.NoError(s.t, err)
	update, err := stream.Recv()
	require.NoError(s.t, err)
	return update
}

func (s *server) logout(l login) error {
	_, err := s.Logout(l.ctx, &accountv1.LogoutRequest{})
	return err
}

func TestReplicasThatStartTogetherMakeOneKey(t *testing.T) {
	t.Parallel()
	url := storetest.DatabaseURL(t)
	require.Equal(t, map[string]int{"OK": 4}, atOnce(4, func(int) error {
		db, err := sqlstore.OpenPostgres(t.Context(), url, 2)
		if err != nil {
			return err
		}
		defer db.Close()
		_, err = account.New(t.Context(), role.Env{Log: slog.New(slog.DiscardHandler), Metrics: prometheus.NewRegistry(), SQL: db}, account.Options{})
		return err
	}))
	require.Len(t, connect(t, apptest.Start(t, "--database="+url)).trust().GetKeys(), 1)
}

func TestASessionIsTheSameOnEveryReplica(t *testing.T) {
	a, b := replicas(t)
	ana := a.register("ana")
	b.me(ana)
	ana = b.refresh(ana)
	a.me(ana)
	require.NoError(t, a.logout(ana))
	_, sessionID := names(t, ana)
	require.Equal(t, []string{sessionID}, a.trust().GetEndedSessionIds(), "the replica that ended it does not wait for a poll")
	b.requireEnded(ana)
}

func TestALogoutThatCommitsLateIsNotMissed(t *testing.T) {
	a, b := replicas(t)
	slow, quick := a.register("slow"), a.register("quick")
	// An uncommitted row with the same id holds the first logout just short of its commit.
	hold, err := a.database().BeginTx(t.Context(), nil)
	require.NoError(t, err)
	_, sessionID := names(t, slow)
	var holder int
	require.NoError(t, hold.QueryRow(`INSERT INTO ended_sessions VALUES ($1, 0, 0) RETURNING pg_backend_pid()`, sessionID).Scan(&holder))
	done := make(chan error, 2)
	for _, l := range []login{slow, quick} {
		go func() { done <- a.logout(l) }()
		// The second must queue behind the first: if it overtook, a reader would move past them both.
		eventually(t, func() bool {
			return hold.QueryRow(`SELECT pid FROM pg_locks WHERE NOT granted AND $1 = ANY (pg_blocking_pids(pid))`, holder).Scan(&holder) == nil ||
				len(done) > 0
		})
	}
	require.Empty(t, done)
	require.NoError(t, hold.Rollback())
	require.NoError(t, <-done)
	require.NoError(t, <-done)
	b.requireEnded(slow)
	b.requireEnded(quick)
}

func TestTrustIsServedWhileSQLFails(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		ana, bea := s.register("ana"), s.register("bea")
		require.NoError(t, s.logout(bea))
		tables := []string{"users", "signing_keys", "ended_sessions"}
		for _, table := range tables {
			s.exec(`ALTER TABLE ` + table + ` RENAME TO lost_` + table)
		}
		apptest.Refused(t, s.tryLogin(t.Context(), "ana", password), refusal.Internal)
		apptest.Refused(t, s.tryRefresh(ana), refusal.Internal)
		update := s.trust()
		require.Len(t, update.GetKeys(), 1)
		require.Len(t, update.GetEndedSessionIds(), 1)
		for _, table := range tables {
			s.exec(`ALTER TABLE lost_` + table + ` RENAME TO ` + table)
		}
		s.me(s.refresh(ana))
	})
}

func TestRotatingTheKeyLogsNobodyOut(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		signer := func(l login) string {
			keyID, _ := names(t, l)
			return keyID
		}
		age := func(d time.Duration) {
			s.exec(`UPDATE signing_keys SET start_time = start_time - $1`, d.Milliseconds())
		}
		old := s.register("ana")
		rotated, err := s.cluster().RotateKey(t.Context(), &clusterv1.RotateKeyRequest{})
		require.NoError(t, err)
		again, err := s.cluster().RotateKey(t.Context(), &clusterv1.RotateKeyRequest{})
		require.NoError(t, err)
		require.Equal(t, rotated.GetKeyId(), again.GetKeyId())
		eventually(t, func() bool { return len(s.trust().GetKeys()) == 2 })
		require.Equal(t, signer(old), signer(s.login("ana")), "a key is published before it signs")

		age(17 * time.Minute)
		eventually(t, func() bool { return signer(s.refresh(old)) == rotated.GetKeyId() })
		s = s.restart()
		s.me(old)
		s.me(s.refresh(old))

		age(3 * time.Minute)
		s = s.restart()
		eventually(t, func() bool { return len(s.trust().GetKeys()) == 1 })
		s.me(s.refresh(old))
	})
}
