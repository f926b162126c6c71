package match

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/testkit/storetest"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
	"github.com/corazones-online/corazones/services/lobby/internal/store"
)

func TestAGroupIsNotSeatedOnceAMemberHasWithdrawn(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, client *redisstore.Store) {
		ctx := t.Context()
		s, err := store.Open(ctx, client)
		require.NoError(t, err)
		matcher, group := Matcher{Store: s, Settings: seating.StandardSettings("main")}, queueOf(1500, 1500, 1500, 1500)
		seatAfter := func(meanwhile func()) string {
			for _, member := range group {
				_, err := s.Queue.Renew(ctx, member.MatchTicket, true, 0)
				require.NoError(t, err)
			}
			meanwhile()
			require.NoError(t, matcher.seat(ctx, group))
			tableID, err := s.Tables.IDByUser(ctx, group[0].userID())
			require.NoError(t, err)
			return tableID
		}
		require.Empty(t, seatAfter(func() { s.Queue.Withdraw(ctx, group[3].MatchTicket, 0) }))
		require.NotEmpty(t, seatAfter(func() {}))
	})
}
