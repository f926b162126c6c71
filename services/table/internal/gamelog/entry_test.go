package gamelog

import (
	"encoding/hex"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"

	"github.com/corazones-online/corazones/internal/platform/format"
	"github.com/corazones-online/corazones/services/table/internal/game"
)

// sample is a stored log of format 2, an entry a line, which is never rewritten. Its setup tells three roles, and has
// a missing player played for among four people. North misses the first Ready, and an operator cancels the game.
func sample(t testing.TB) (entries [][]byte) {
	text, err := os.ReadFile("testdata/v2.hex")
	require.NoError(t, err)
	for line := range strings.FieldsSeq(string(text)) {
		stored, err := hex.DecodeString(line)
		require.NoError(t, err)
		entries = append(entries, stored)
	}
	return entries
}

func readSample(t testing.TB) (steps []*game.Step) {
	var log []game.Entry
	for _, stored := range sample(t) {
		e, err := decode(stored)
		require.NoError(t, err)
		log = append(log, e)
	}
	_, err := game.Replay(log, func(step *game.Step) { steps = append(steps, step) })
	require.NoError(t, err)
	return steps
}

func TestALogOfFormat2ReplaysAsItWasPlayed(t *testing.T) {
	steps := readSample(t)
	require.EqualValues(t, 2, sample(t)[0][0])
	require.EqualValues(t, 1, sample(t)[1][0], "only the setup needs the newer format")
	last := steps[len(steps)-1]
	require.Equal(t, []string{"club", "lobby", "rating"}, last.Setup.GetToldRoles())
	require.Equal(t, 13, last.View(0).Held.Len(), "the cards were dealt without north")
	require.True(t, last.Ended())
}

func FuzzDecode(f *testing.F) {
	for _, stored := range sample(f) {
		f.Add(stored)
		f.Add(append([]byte{format.Latest + 1}, stored[1:]...))
		f.Add(stored[:headerSize-1])
	}
	f.Fuzz(func(t *testing.T, stored []byte) {
		e, err := decode(stored)
		if err != nil {
			require.ErrorIs(t, err, game.ErrUnreadable)
			return
		}
		require.LessOrEqual(t, stored[0], byte(format.Latest))
		encoded, err := encode(e)
		require.NoError(t, err)
		again, err := decode(encoded)
		require.NoError(t, err)
		require.Equal(t, e.Token, again.Token)
		require.True(t, proto.Equal(e.LogEntry, again.LogEntry))
	})
}
