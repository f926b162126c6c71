package verify_test

import (
	"io"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	encoding "golang.org/x/text/encoding/unicode"
	"google.golang.org/protobuf/proto"

	"github.com/corazones-online/corazones/internal/testkit/gametest"
	"github.com/corazones-online/corazones/internal/tools/verify"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

// longestGame has every hand that a game can have. Random play ends sooner, so its hands are repeated.
func longestGame(t *testing.T) *ratingv1.Game {
	game := gametest.Play(t, 1, &gamev1.Rules{TargetScore: 200}, gametest.ToTheEnd)
	for i := 0; len(game.Hands) < engine.MaxHands; i++ {
		game.Hands = append(game.Hands, game.Hands[i])
	}
	game.Players[0].Name = `two  spaces \"  \`
	return game
}

func TestTheLongestGameIsReadInEveryForm(t *testing.T) {
	t.Parallel()
	game := longestGame(t)
	forms := savedForms(t, game)
	// PowerShell 5 indents past each key, which comes to about 25 columns a level.
	wide := regexp.MustCompile(`(?m)^ +`).ReplaceAllStringFunc(forms["grpcurl"], func(s string) string { return strings.Repeat(s, 13) })
	wide, err := encoding.UTF16(encoding.LittleEndian, encoding.UseBOM).NewEncoder().String(strings.ReplaceAll(wide, "\n", "\r\n"))
	require.NoError(t, err)
	forms["ConvertTo-Json"] = wide
	forms["padded lines"] = strings.ReplaceAll(forms["grpcurl"], "\n", strings.Repeat(" ", 120)+"\r\n")
	forms["a lone quote in a header"] = "ETag: \"\n" + forms["padded lines"]
	for name, text := range forms {
		read, err := verify.Read(strings.NewReader(text))
		require.NoError(t, err, name)
		require.True(t, proto.Equal(game, read), name)
	}
}

// endless repeats a text for ever.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

// It is not parallel, since it counts the allocations of the whole process.
func TestNoFileTakesMuchMemory(t *testing.T) {
	for _, c := range []struct{ start, filling, end string }{
		{`{"hands":[`, `{},`, `{}]}`},
		{`{"game":{"hands":[{"plays":[`, `{},`, `{}]}]}}`},
		{`{"cuts":[`, `"",`, `""]}`},
		{`{"seed":"AA","rules":{"new":[`, `{},`, `{}]}}`},
		{`{"tableId":"`, "\xff", `"}`},
		{`{"a":`, `[`, `}`},
		{`{`, "\n", `}`},
		{`{`, ` `, `}`},
	} {
		for _, size := range []int{1<<20 - 100, 32<<20 - 100, 1 << 50} {
			filling := io.LimitReader(&endless{text: strings.Repeat(c.filling, 1<<10)}, int64(size-size%len(c.filling)))
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			game, err := verify.Read(io.MultiReader(strings.NewReader(c.start), filling, strings.NewReader(c.end)))
			if err == nil {
				err = verify.Check(game)
			}
			runtime.ReadMemStats(&after)
			require.Error(t, err)
			require.Less(t, (after.TotalAlloc-before.TotalAlloc)>>20, uint64(150), "MiB allocated in all for %d bytes of %q", size, c)
			if size > 32<<20 {
				require.ErrorContains(t, err, "which no game is")
			}
		}
	}
}
