package table

import (
	"testing"

	"github.com/stretchr/testify/require"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/format"
	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/setup"
	"github.com/corazones-online/corazones/internal/testkit/storetest"
)

func submit(t *testing.T, s *Service, version uint32, stated *clusterv1.GameSetup) error {
	_, err := clusterService{Service: s}.SubmitSetup(t.Context(), &clusterv1.SubmitSetupRequest{Version: version, Setup: stated})
	return err
}

func TestAGameIsStoredInTheLowestFormatThatSaysItsSetup(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, store *redisstore.Store) {
		s := replica(t, store, &otherRoles{})
		usual, unusual := setup.Expand(setupFor(4)), setup.Expand(setupFor(4))
		unusual.MissingPlayer = clusterv1.MissingPlayer_MISSING_PLAYER_IS_PLAYED_FOR
		for want, stated := range map[byte]*clusterv1.GameSetup{1: usual, 2: unusual} {
			require.NoError(t, submit(t, s, 2, stated))
			require.Equal(t, want, store.LIndex(t.Context(), logKey(store, stated.GetTableId()), 0).Val()[0])
		}
	})
}

func TestASetupThatCannotBeFollowedStartsNothing(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, store *redisstore.Store) {
		s := replica(t, store, &otherRoles{})
		err := submit(t, s, format.Latest+1, setupFor(4))
		require.ErrorContains(t, err, "newer version")
		require.Nil(t, refusal.Info(err), "so that the organiser tries again, and may reach a newer replica")

		misdirected := setup.Expand(setupFor(4))
		misdirected.ToldRoles = []string{"lobby", "ratings"}
		require.ErrorContains(t, submit(t, s, 2, misdirected), `"ratings"`)
		require.True(t, refusal.BadRequest.Matches(submit(t, s, 2, nil)))
		require.Empty(t, store.Keys(t.Context(), logKey(store, "*")).Val())
	})
}

func TestAResultGoesToTheRolesThatTheSetupNames(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, store *redisstore.Store) {
		n, stated := &otherRoles{}, setup.Expand(setupFor(4))
		s, tableID := replica(t, store, n), stated.GetTableId()
		stated.ToldRoles = []string{"lobby"}
		require.NoError(t, submit(t, s, 2, stated))
		_, err := clusterService{Service: s}.CancelGame(t.Context(), &clusterv1.CancelGameRequest{TableId: tableID, CallerRecords: true})
		require.NoError(t, err)

		eventually(t, func() bool { return store.PTTL(t.Context(), logKey(store, tableID)).Val() > 0 })
		_, closed := n.closed.Load(tableID)
		_, recorded := n.recorded.Load(tableID)
		require.True(t, closed)
		require.False(t, recorded)
		require.Empty(t, store.Keys(t.Context(), store.Key("*:outbox:*")).Val())
	})
}
