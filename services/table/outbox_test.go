package table

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/timestamppb"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/testkit/storetest"
)

func TestOnlyAnInvalidResultIsEverDropped(t *testing.T) {
	t.Parallel()
	storetest.EachRedis(t, func(t *testing.T, store *redisstore.Store) {
		n := &neighbours{}
		s := replica(t, store, n)
		deliverOld := func(answer refusal.Reason) error {
			result := &clusterv1.GameResult{TableId: ids.New(), EndTime: timestamppb.New(time.Now().Add(-2 * keepInvalid))}
			n.answers.Store(result.GetTableId(), error(answer.New("No.")))
			return s.recordGame(t.Context(), nil, result)
		}
		require.ErrorIs(t, deliverOld(refusal.Internal), errSetAside)
		require.ErrorIs(t, deliverOld(refusal.RequestTooLarge), errSetAside)
		require.NoError(t, deliverOld(refusal.BadRequest))
	})
}
