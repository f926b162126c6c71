package paging_test

import (
	"encoding/base64"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/paging"
	"github.com/corazones-online/corazones/internal/refusal"
)

// A token is either refused, or a position that a database can compare and that survives the next token.
func FuzzRead(f *testing.F) {
	type position struct {
		Value float64
		ID    string
	}
	for _, seed := range []string{`{"Value":1512.5,"ID":"José"}`, `{"ID":"\u0000"}`, `{"id":"\ud800"}`, `{"Value":1e999}`, "{\"ID\":\"\xff\"}", `null`, `[`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, token := range []string{text, base64.RawURLEncoding.EncodeToString([]byte(text))} {
			var read, again position
			if _, err := paging.Read(request{token: token}, &read); err != nil {
				require.True(t, refusal.BadPageToken.Matches(err), err)
				continue
			}
			require.NotContains(t, read.ID, "\x00")
			require.True(t, utf8.ValidString(read.ID))
			_, next := paging.Cut([]position{read, read}, 1, func(p position) position { return p })
			_, err := paging.Read(request{token: next}, &again)
			require.NoError(t, err)
			require.Equal(t, read, again)
		}
	})
}
