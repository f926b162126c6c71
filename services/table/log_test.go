package table

import (
	"bytes"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"
)

func FuzzParsePosition(f *testing.F) {
	f.Add(position{7, 1 << 63}.String())
	f.Add("nonsense")
	f.Fuzz(func(t *testing.T, text string) {
		if p := parsePosition(text); p.entries > 0 {
			require.Equal(t, p, parsePosition(p.String()))
		}
	})
}

// FuzzReplay puts any bytes in the place of one entry of a real game. What still replays can be shown
// and recorded.
func FuzzReplay(f *testing.F) {
	s := newStory(f, 2)
	s.playUntil(spectator)
	for _, i := range []int{0, 1, 3, 9, len(s.steps) - 1} {
		stored, err := s.steps[i].entry.encode()
		require.NoError(f, err)
		f.Add(uint16(i), stored)
		f.Add(uint16(i+1), stored)
	}
	f.Fuzz(func(t *testing.T, index uint16, stored []byte) {
		e, err := decodeEntry(stored)
		if err == nil {
			var g game
			if g, _, err = record(append(s.log()[:int(index)%len(s.steps)], e)); err == nil {
				for viewer := range spectator + 1 {
					require.Len(t, g.snapshot(viewer, time.Now()).GetSeats(), 4)
				}
				return
			}
		}
		require.ErrorIs(t, err, errUnreadable)
	})
}

func TestAStoredLogReplaysToTheSameGame(t *testing.T) {
	s := newStory(t, 2)
	s.playUntil(spectator)
	var log []entry
	for _, e := range s.log() {
		stored, err := e.encode()
		require.NoError(t, err)
		decoded, err := decodeEntry(bytes.Clone(stored))
		require.NoError(t, err)
		log = append(log, decoded)
	}
	g, result, err := record(log)
	require.NoError(t, err)
	require.Equal(t, s.head, g.head)
	require.True(t, proto.Equal(s.snapshot(0, s.now), g.snapshot(0, s.now)))
	require.Len(t, result.GetHands(), s.play.HandNumber())
	for _, hand := range result.GetHands() {
		require.Len(t, hand.GetPlays(), 52)
	}
}
