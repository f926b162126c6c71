package account_test

import (
	"context"
	"net"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/durationpb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	"github.com/corazones-online/corazones/internal/testkit/storetest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

func (s *server) asRolesSee(l login) *clusterv1.User {
	found, err := s.cluster().GetUsers(s.t.Context(), &clusterv1.GetUsersRequest{UserIds: []string{l.id}})
	require.NoError(s.t, err)
	return found.GetUsers()[l.id]
}

func (s *server) setBan(user string, banned bool) error {
	_, err := s.cluster().SetBan(s.t.Context(), &clusterv1.SetBanRequest{User: user, Banned: banned})
	return err
}

func TestBan(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		ana := s.register("ana")
		namedLikeHerID := s.register(ana.id)
		require.NoError(t, s.setBan(ana.id, true))
		s.requireEnded(ana)
		require.True(t, s.asRolesSee(ana).GetBanned())
		apptest.Refused(t, s.tryLogin(t.Context(), "ana", password), refusal.Banned)
		apptest.Refused(t, s.tryLogin(t.Context(), "ana", "a wrong guess"), refusal.BadCredentials)
		apptest.Refused(t, s.tryRegister(t.Context(), "ana", password), refusal.UsernameTaken)
		found, err := s.SearchUsers(namedLikeHerID.ctx, &accountv1.SearchUsersRequest{Prefix: "ana"})
		require.NoError(t, err)
		for _, user := range found.GetUsers() {
			require.NotEqual(t, ana.id, user.GetId())
		}

		require.NoError(t, s.setBan("ANA", false))
		back := s.login("ana")
		require.NoError(t, s.setBan("ana", false))
		s.me(s.refresh(back))
		apptest.Refused(t, s.setBan("nobody", true), refusal.NoSuchUser)
	})
}

func TestMute(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		ana := s.register("ana")
		mute := func(d time.Duration) error {
			_, err := s.cluster().SetMute(t.Context(), &clusterv1.SetMuteRequest{User: "ana", Duration: durationpb.New(d)})
			return err
		}
		require.NoError(t, mute(time.Hour))
		require.WithinDuration(t, time.Now().Add(time.Hour), s.asRolesSee(ana).GetMuteEndTime().AsTime(), apptest.Patience)
		apptest.Refused(t, mute(-time.Hour), refusal.BadRequest)
		require.NoError(t, mute(0))
		require.Nil(t, s.asRolesSee(ana).GetMuteEndTime())
		require.NoError(t, mute(time.Millisecond))
		eventually(t, func() bool { return s.asRolesSee(ana).GetMuteEndTime() == nil })
	})
}

func TestResetPassword(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		ana := s.register("ana")
		reset, err := s.cluster().ResetPassword(t.Context(), &clusterv1.ResetPasswordRequest{User: "ana"})
		require.NoError(t, err)
		s.requireEnded(ana)
		apptest.Refused(t, s.tryLogin(t.Context(), "ana", password), refusal.BadCredentials)
		require.NoError(t, s.tryLogin(t.Context(), "ana", reset.GetPassword()))
	})
}

// brokenLobby notes what it is told, and then hangs or fails.
type brokenLobby struct {
	clusterv1.UnimplementedLobbyServiceServer
	told chan []string
	// erased gets each report of a deleted account, which fails while down is set.
	erased chan string
	down   *atomic.Bool
}

func (l brokenLobby) NotifyRelations(ctx context.Context, r *clusterv1.NotifyRelationsRequest) (*clusterv1.NotifyRelationsResponse, error) {
	l.told <- append(r.GetUserIds(), "relations")
	<-ctx.Done()
	return nil, ctx.Err()
}

func (l brokenLobby) FreeSeat(_ context.Context, r *clusterv1.FreeSeatRequest) (*clusterv1.FreeSeatResponse, error) {
	down := l.down.Load()
	if r.GetDeleted() {
		l.erased <- r.GetUserId()
	} else {
		l.told <- []string{r.GetUserId(), "seat"}
	}
	if down {
		return nil, refusal.Unavailable.New("Redis is down.")
	}
	return &clusterv1.FreeSeatResponse{}, nil
}

// besideBrokenLobby returns a lobby that is down, and a way to start a replica of account that calls it.
func besideBrokenLobby(t *testing.T) (brokenLobby, func() *server) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	lobby := brokenLobby{told: make(chan []string, 8), erased: make(chan string, 100), down: new(atomic.Bool)}
	lobby.down.Store(true)
	others, addr, database := grpc.NewServer(), listener.Addr().String(), storetest.DatabaseURL(t)
	clusterv1.RegisterLobbyServiceServer(others, lobby)
	go func() { _ = others.Serve(listener) }()
	t.Cleanup(others.Stop)
	return lobby, func() *server {
		s := connect(t, apptest.Start(t, "account", "gateway", "--database="+database, "--cluster-secret=a secret of this test alone",
			"--cluster-listen=127.0.0.1:0", "--lobby-addr="+addr, "--table-addr="+addr, "--rating-addr="+addr))
		s.Config.Cluster.AccountAddr = s.Cluster
		return s
	}
}

func TestLobbyIsToldButNotNeeded(t *testing.T) {
	t.Parallel()
	lobby, start := besideBrokenLobby(t)
	s := start()
	requireTold := func(want ...string) {
		t.Helper()
		eventually(t, func() bool { return len(lobby.told) > 0 })
		require.ElementsMatch(t, want, <-lobby.told)
	}

	ana, bea := s.register("ana"), s.register("bea")
	s.do("add", ana, bea)
	requireTold("relations", ana.id, bea.id)
	s.do("add", ana, bea)
	s.deleteAccount(ana)
	require.Equal(t, ana.id, <-lobby.erased)
	requireTold("relations", ana.id, bea.id)
	require.NoError(t, s.setBan("bea", true))
	requireTold("seat", bea.id)
}
