package play_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/tools/play"
)

const someID = "abcdefghij234567abcd"

var addresses = map[string]play.Address{
	someID:                                   {ID: someID},
	" " + strings.ToUpper(someID) + "\n":     {ID: someID},
	"abcd-2345":                              {Code: "ABCD2345"},
	"https://example.org/#/table/" + someID:  {ID: someID},
	"example.org/play/#/join?code=ABCD2345 ": {Code: "ABCD2345"},
	"http://localhost:8080/#/join/" + someID + "?code=ABCD2345&key=a+b": {ID: someID, Code: "ABCD2345"},
	"":                           {},
	"table 7":                    {},
	someID[1:]:                   {},
	"https://example.org/#/":     {},
	"https://example.org/#/a/b/": {},
}

func TestATableIsNamedByItsIDItsCodeOrItsLink(t *testing.T) {
	t.Parallel()
	for text, want := range addresses {
		got, err := play.ParseAddress(text)
		require.Equal(t, want, got, text)
		require.Equal(t, want == play.Address{}, err != nil, text)
	}
}

func TestATournamentIsNamedByItsIDOrItsLink(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		" " + strings.ToUpper(someID) + "\n":                      someID,
		"https://example.org/#/tournament/" + someID + "?round=2": someID,
		"https://example.org/#/tournament/" + someID + "/1/2":     someID,
		"https://example.org/#/tournaments":                       "",
		"ABCD2345":                                                "",
	} {
		got, err := play.ParseTournament(text)
		require.Equal(t, want, got, text)
		require.Equal(t, want == "", err != nil, text)
	}
}

func FuzzAddress(f *testing.F) {
	for text := range addresses {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if a, err := play.ParseAddress(text); err == nil {
			require.True(t, ids.Valid(a.ID) || a.ID == "" && len(a.Code) == ids.CodeLength)
		}
		if id, err := play.ParseTournament(text); err == nil {
			require.True(t, ids.Valid(id))
		}
	})
}

func TestATokenIsReadHoweverItWasSavedAndNeverShown(t *testing.T) {
	t.Parallel()
	const token = "secret_ABCDEFGHIJ.234567-x"
	read := func(text string) (string, error) {
		path := filepath.Join(t.TempDir(), "token")
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		return play.ReadToken(path)
	}
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(token + "\r\n")
	require.NoError(t, err)
	for _, text := range []string{token, token + "\n", "\uFEFF" + token + "\r\n\r\n", "  " + token + " ", `"` + token + "\"\n", utf16} {
		got, err := read(text)
		require.NoError(t, err, "%q", text)
		require.Equal(t, token, got)
	}
	for _, text := range []string{"", "null\n", token + "\n" + token, `{"token": "` + token + `"}`, token + "é", strings.Repeat(token, 1000)} {
		_, err := read(text)
		require.ErrorContains(t, err, "a token and nothing else", "%.80q", text)
		require.NotContains(t, err.Error(), token)
	}
	_, err = play.ReadToken(token)
	require.ErrorIs(t, err, os.ErrNotExist)
	require.NotContains(t, err.Error(), token)
}
