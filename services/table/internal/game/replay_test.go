package game

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
)

func FuzzParsePosition(f *testing.F) {
	f.Add(Position{7, 1 << 63}.String())
	f.Add("nonsense")
	f.Fuzz(func(t *testing.T, text string) {
		if p := ParsePosition(text); p.Entries > 0 {
			require.Equal(t, p, ParsePosition(p.String()))
		}
	})
}

// FuzzReplay puts any bytes in the place of one entry of a real game. What still replays can be shown
// and recorded.
func FuzzReplay(f *testing.F) {
	s := newStory(f, 2)
	s.playUntil(Spectator)
	for _, i := range []int{0, 1, 3, 9, len(s.steps) - 1} {
		stored, err := proto.Marshal(s.steps[i].Entry.LogEntry)
		require.NoError(f, err)
		f.Add(uint16(i), stored)
		f.Add(uint16(i+1), stored)
	}
	f.Fuzz(func(t *testing.T, index uint16, stored []byte) {
		e := Entry{&storedv1.LogEntry{}, 1}
		if proto.Unmarshal(stored, e.LogEntry) != nil {
			return
		}
		g, _, err := Record(append(s.log()[:int(index)%len(s.steps)], e))
		if err != nil {
			require.ErrorIs(t, err, ErrUnreadable)
			return
		}
		for viewer := range Spectator + 1 {
			require.Len(t, g.Snapshot(viewer, time.Now()).GetSeats(), 4)
		}
	})
}

func TestALogReplaysToTheSameGame(t *testing.T) {
	s := newStory(t, 2)
	s.playUntil(Spectator)
	g, result, err := Record(s.log())
	require.NoError(t, err)
	require.Equal(t, s.Head, g.Head)
	require.True(t, proto.Equal(s.Snapshot(0, s.now), g.Snapshot(0, s.now)))
	require.Len(t, result.GetHands(), s.play.HandNumber())
	for _, hand := range result.GetHands() {
		require.Len(t, hand.GetPlays(), 52)
	}
}
