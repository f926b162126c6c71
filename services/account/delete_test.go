package account_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/durationpb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/apptest"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
)

func (s *server) deleteAccount(l login) {
	s.t.Helper()
	_, err := s.DeleteAccount(l.ctx, &accountv1.DeleteAccountRequest{Password: password})
	require.NoError(s.t, err)
}

func (s *server) mute(name string, d time.Duration) {
	s.t.Helper()
	_, err := s.cluster().SetMute(s.t.Context(), &clusterv1.SetMuteRequest{User: name, Duration: durationpb.New(d)})
	require.NoError(s.t, err)
}

func TestOnlyDeletedAccountsAreCalledDeleted(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		ana, bea, lost := s.register("ana"), s.register("bea"), s.register("lost")
		s.deleteAccount(ana)
		s.exec(`DELETE FROM users WHERE id = $1`, lost.id) // as after a restore from an older backup
		s.register("ana")

		found, err := s.cluster().GetUsers(t.Context(), &clusterv1.GetUsersRequest{UserIds: []string{ana.id, bea.id, lost.id, ids.New(), "", ana.id}})
		require.NoError(t, err)
		require.Equal(t, []string{ana.id}, found.GetDeletedIds())
		require.Len(t, found.GetUsers(), 1)

		for id, deleted := range map[string]string{ana.id: "true", bea.id: "", lost.id: "", "": "", "\x00": ""} {
			_, err := s.Refresh(t.Context(), &accountv1.RefreshRequest{RefreshToken: ana.GetRefreshToken(), UserId: id})
			apptest.Refused(t, err, refusal.BadToken)
			require.Equal(t, deleted, refusal.Info(err).GetMetadata()["deleted"])
		}
	})
}

func TestADeletionReachesLobbyThoughBothWereDown(t *testing.T) {
	t.Parallel()
	lobby, start := besideBrokenLobby(t)
	s := start()
	ana := s.register("ana")
	s.deleteAccount(ana)
	s.Stop()
	requireToldAgain := func() {
		t.Helper()
		for len(lobby.erased) > 0 {
			<-lobby.erased
		}
		s.exec(`UPDATE deleted_users SET tell_time = 1 WHERE tell_time IS NOT NULL`)
		eventually(t, func() bool { return len(lobby.erased) > 0 })
		require.Equal(t, ana.id, <-lobby.erased)
	}

	s = start()
	requireToldAgain()
	eventually(t, func() bool { return len(s.query(`SELECT id FROM deleted_users WHERE tell_time > 1`)) == 1 })
	lobby.down.Store(false)
	s.exec(`UPDATE deleted_users SET tell_time = 1 WHERE tell_time IS NOT NULL`)
	eventually(t, func() bool { return len(s.query(`SELECT id FROM deleted_users WHERE tell_time IS NULL`)) == 1 })
	require.Equal(t, ana.id, <-lobby.erased)
}

func TestAMuteStaysWithTheName(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		owner := s.register("alice")
		s.mute("alice", time.Hour)
		end := s.asRolesSee(owner).GetMuteEndTime().AsTime()
		for _, name := range []string{"alice", "ALICE", "a1ice", "\u0430lice", "alice"} {
			s.deleteAccount(owner)
			require.NotContains(t, s.query(`SELECT shape_hash FROM muted_names`), "alice")
			owner = s.register(name)
			require.Equal(t, end, s.asRolesSee(owner).GetMuteEndTime().AsTime(), name)
		}
		require.Nil(t, s.asRolesSee(s.register("alicia")).GetMuteEndTime())

		s.mute("alice", 0)
		s.deleteAccount(owner)
		require.Nil(t, s.asRolesSee(s.register("alice")).GetMuteEndTime())
	})
}

func TestAMuteStaysWithTheNameBesideTheFirstRelease(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		ana, end := s.register("ana"), time.Now().Add(time.Hour).UnixMilli()
		s.exec(`UPDATE users SET mute_end_time = $1`, end)
		s.deleteAccount(ana)
		again := login{id: s.registerAsFirstRelease("ana", "ana")}
		eventually(t, func() bool { return s.asRolesSee(again).GetMuteEndTime().AsTime().UnixMilli() == end })
	})
}

func TestADeletedNameIsKeptOnlyWhileItIsMuted(t *testing.T) {
	each(t, func(t *testing.T, s *server) {
		const kept = `SELECT shape_hash FROM muted_names`
		s.deleteAccount(s.register("bea"))
		require.Empty(t, s.query(kept))

		ana := s.register("ana")
		s.mute("ana", time.Hour)
		s.deleteAccount(ana)
		require.NotEmpty(t, s.query(kept))
		s.exec(`UPDATE muted_names SET end_time = 1`)
		require.Nil(t, s.asRolesSee(s.register("ana")).GetMuteEndTime())
		s = s.restart() // which prunes at once
		eventually(t, func() bool { return len(s.query(kept)) == 0 })
	})
}
