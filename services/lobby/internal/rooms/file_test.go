package rooms

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

func roomsFile(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "rooms.json")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestRoomsFileAsEditorsSaveIt(t *testing.T) {
	t.Parallel()
	for _, e := range []encoding.Encoding{unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)} {
		text, err := e.NewEncoder().String(`[{"id": "cafe", "name": "Café"},` + "\r\n" + `{"id": "top", "min_rating": 1700}]` + "\r\n")
		require.NoError(t, err)
		list, err := Load(roomsFile(t, text))
		require.NoError(t, err)
		require.Equal(t, List{{ID: "cafe", Name: "Café", Default: true}, {ID: "top", Name: "top", MinRating: 1700}}, list)
	}
}

func TestABadRoomsFileGetsOneLine(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		``:                            "write a JSON list",
		`{"id": "a"}`:                 "write a JSON list",
		`[{"id": "a"}] [{"id": "b"}]`: "more follows",
		`[{"id": "a", "floor": 1}]`:   `unknown field "floor"`,
		`[{"id": "a"}]]`:              "more follows",
		"[\n{\"id\": \"a\"},\n]":      "line 3",
		"[\n{\"id\": \"a\", \"name\": \"Caf\xe9\"}]": "line 2 is not UTF-8",
		`[]`:                              "list 1 to 100 rooms",
		`[{"id": "a\nb"}]`:                `room 1 has the id "a\nb"`,
		`[{"id": "a"}, {"id": "a"}]`:      "two rooms",
		`[{"id": "a", "min_rating": -1}]`: "negative",
		`[{"id": "a", "min_rating": 1}]`:  "the default room",
		`[{"id": "a", "default": true}, {"id": "b", "default": true}]`: "choose one",
	} {
		_, err := Load(roomsFile(t, text))
		require.ErrorContains(t, err, want)
		require.ErrorContains(t, err, "--rooms-file")
		require.NotContains(t, err.Error(), "\n")
	}
}

func FuzzRoomsFile(f *testing.F) {
	for _, seed := range []string{
		`[{"id": "a", "name": " Café "}, {"id": "b", "min_rating": 1700, "description": "Top"}]`,
		"\ufeff" + `[{"id": "a", "min_rating": 1}, {"id": "b", "default": true}]`, "\xff\xfe[\x00]\x00", `[null]`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		list, err := parse(text)
		if err != nil {
			require.NotContains(t, err.Error(), "\n")
			return
		}
		home, err := list.Find("")
		require.NoError(t, err)
		require.Zero(t, home.MinRating)
		for _, r := range list {
			found, err := list.Find(r.ID)
			require.NoError(t, err)
			require.Equal(t, r, found)
			require.NotEmpty(t, r.Name)
		}
	})
}
