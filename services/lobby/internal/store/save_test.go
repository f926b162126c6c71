package store

import (
	"testing"

	"github.com/stretchr/testify/require"

	lobbyv1 "github.com/corazones-online/corazones/pkg/api/lobby/v1"
	"github.com/corazones-online/corazones/services/lobby/internal/seating"
)

// A failover can leave a table believing that it holds somebody who has since sat down elsewhere.
func TestATableFreesOnlyTheSeatsThatAreStillItsOwn(t *testing.T) {
	each(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		old, err := s.Tables.Update(ctx, func(tx *Tx) (*seating.Table, error) {
			table := tx.NewTable(seating.StandardSettings("main"))
			return table, table.Join(&lobbyv1.Person{UserId: "ann"}, seating.NoSeat, tx.Now())
		})
		require.NoError(t, err)
		require.NoError(t, s.redis.Set(ctx, s.keys.seat("ann"), "elsewhere", 0).Err())

		_, err = s.Tables.Change(ctx, old.Id, func(_ *Tx, table *seating.Table) error { return table.Leave("ann") })
		require.NoError(t, err)
		require.Equal(t, "elsewhere", s.redis.Get(ctx, s.keys.seat("ann")).Val())
	})
}
