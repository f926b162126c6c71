package store

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/testkit/skewtest"
)

func TestPresenceForgetsThoseWhoAreLongGone(t *testing.T) {
	each(t, func(t *testing.T, s *Store) {
		ctx, began := t.Context(), s.Now()
		mark := func(id string) {
			require.NoError(t, s.Presence.Mark(ctx, Visit{UserID: id, Name: "a:" + id, RoomID: "main"}))
		}
		mark("ann")
		skewtest.Shift(t, s.redis, time.Hour)
		later := s.Now()
		people, err := s.Presence.InRoom(ctx, "main", later, 10)
		require.NoError(t, err)
		require.Empty(t, people)
		lastSeen, err := s.Presence.LastSeen(ctx, []string{"ann"})
		require.NoError(t, err)
		require.WithinRange(t, lastSeen["ann"], began, later)

		mark("bob")
		people, err = s.Presence.InRoom(ctx, "main", began, 10)
		require.NoError(t, err)
		require.Len(t, people, 1)
		require.Equal(t, "a:bob", people[0].Name)
		lastSeen, err = s.Presence.LastSeen(ctx, []string{"ann", "bob"})
		require.NoError(t, err)
		require.Zero(t, lastSeen["ann"].UnixMilli())
		require.WithinRange(t, lastSeen["bob"], later, s.Now())
	})
}
