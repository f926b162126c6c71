package verify_test

import (
	"bytes"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/require"
	encoding "golang.org/x/text/encoding/unicode"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/corazones-online/corazones/internal/testkit/gametest"
	"github.com/corazones-online/corazones/internal/tools/verify"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

// savedForms returns a game as each kind of client saves it.
func savedForms(t testing.TB, game *ratingv1.Game) map[string]string {
	response := &ratingv1.GetGameResponse{Game: game}
	format := func(options protojson.MarshalOptions, message proto.Message) string {
		text, err := options.Marshal(message)
		require.NoError(t, err)
		return string(text)
	}
	compact, indented := format(protojson.MarshalOptions{}, response), format(protojson.MarshalOptions{Indent: "  "}, response)
	windows := strings.ReplaceAll(indented+"\n", "\n", "\r\n")
	utf16 := func(order encoding.Endianness, mark encoding.BOMPolicy) string {
		text, err := encoding.UTF16(order, mark).NewEncoder().String(windows)
		require.NoError(t, err)
		return text
	}
	return map[string]string{
		"curl":               compact,
		"curl -i":            "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\n\r\n" + compact,
		"grpcurl":            indented + "\n",
		"grpcurl -v":         "\nResponse contents:\n" + indented + "\n\nResponse trailers received:\n(empty)\n",
		"snake case":         format(protojson.MarshalOptions{UseProtoNames: true, EmitUnpopulated: true}, response),
		"enum numbers":       format(protojson.MarshalOptions{UseEnumNumbers: true}, response),
		"the bare game":      format(protojson.MarshalOptions{}, game),
		"a newer server":     strings.ReplaceAll(compact, `"seat"`, `"mood":{"calm":[1]},"seat"`),
		"UTF-8 with a mark":  "\ufeff" + windows,
		"PowerShell 5":       utf16(encoding.LittleEndian, encoding.UseBOM),
		"UTF-16BE":           utf16(encoding.BigEndian, encoding.UseBOM),
		"UTF-16LE, unmarked": utf16(encoding.LittleEndian, encoding.IgnoreBOM),
		"UTF-16BE, unmarked": utf16(encoding.BigEndian, encoding.IgnoreBOM),
	}
}

func TestEverySavedFormReadsTheSame(t *testing.T) {
	t.Parallel()
	game := gametest.Play(t, 4, nil, gametest.ToTheEnd)
	forms := savedForms(t, game)
	for name, text := range forms {
		read, err := verify.Read(strings.NewReader(text))
		require.NoError(t, err, name)
		require.True(t, proto.Equal(game, read), name)
	}

	read, err := verify.Read(strings.NewReader(strings.ReplaceAll(forms["curl"], "é", "\xe9")))
	require.NoError(t, err, "Windows-1252")
	require.NoError(t, verify.Check(read))
}

func TestWhatIsNoGameIsExplained(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		``:                           "no JSON object",
		`<html>`:                     "no JSON object",
		`[1]`:                        "no JSON object",
		`{}`:                         "holds no game",
		`{"game":null}`:              "holds no game",
		`{"games":[{"seed":"AA"}]}`:  "holds no game",
		`{"game":{"seed":`:           "cut short",
		"\n{\n\"game\": oops}":       "line 3 is not JSON",
		`{"seed":"AA"}{"seed":"AA"}`: "more than one",
		`{"seed":"AA","seed":"AQ"}`:  "duplicate field",
		`{"game":{"seed":7}}`:        "not a game",
		`{"code":"not_found","message":"No game."}`:      `the server's refusal "No game."`,
		`{"game":{"hands":["@{handNumber=1; plays=}"]}}`: "ConvertTo-Json -Depth 10",
		strings.Repeat(" ", 33<<20):                      "over 32 MiB",
	} {
		_, err := verify.Read(strings.NewReader(text))
		require.ErrorContains(t, err, want, "%.60q", text)
	}
}

func TestNotedBytesAreReadAsPeopleCopyThem(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"fbff00ab", " FB FF 00 AB\r\n", "0xfbff00ab", "fb:ff:00:ab", "+/8Aqw==", `"+/8Aqw==",`, "-_8Aqw"} {
		require.True(t, verify.ParseNoted(text, 1, 32).Is([]byte{0xfb, 0xff, 0, 0xab}), text)
		require.False(t, verify.ParseNoted(text, 1, 32).Is([]byte{0xfb, 0xff, 0}), text)
	}
	both := verify.ParseNoted("abcd", 1, 32)
	require.True(t, both.Is([]byte{0xab, 0xcd}) && both.Is([]byte{0x69, 0xb7, 0x1d}))
	for _, text := range []string{"", "a", "no!", strings.Repeat("ab", 33)} {
		require.Empty(t, verify.ParseNoted(text, 1, 32), text)
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range savedForms(f, gametest.Play(f, 5, nil, 8)) {
		f.Add([]byte(text))
	}
	f.Add([]byte("{\"message\":\"\u009b2J\u202e\"}"))
	f.Add([]byte("{\"seed\":\"\u009b2J\x7f\"}"))
	f.Fuzz(func(t *testing.T, file []byte) {
		game, err := verify.Read(bytes.NewReader(file))
		if err == nil {
			err = verify.Check(game)
		}
		if err != nil {
			require.False(t, strings.ContainsFunc(err.Error(), func(r rune) bool { return !unicode.IsGraphic(r) }), "%q", err)
		}
	})
}
