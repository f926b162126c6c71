package paging_test

import (
	"encoding/base64"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/paging"
	"github.com/corazones-online/corazones/internal/platform/refusal"
)

type request struct {
	size  int32
	token string
}

func (r request) GetPageSize() int32   { return r.size }
func (r request) GetPageToken() string { return r.token }

func TestPageSize(t *testing.T) {
	for asked, want := range map[int32]int{0: 50, 1: 1, 100: 100, 101: 100, 1<<31 - 1: 100} {
		size, err := paging.Read(request{size: asked}, new(string))
		require.NoError(t, err)
		require.Equal(t, want, size)
	}
	_, err := paging.Read(request{size: -1}, new(string))
	require.True(t, refusal.BadRequest.Matches(err))
}

func TestTokenLeadsToTheEndOfThePage(t *testing.T) {
	names, itself := []string{"ana", "José/李", "zoe"}, func(name string) string { return name }
	page, token := paging.Cut(names, 2, itself)
	require.Equal(t, names[:2], page)
	var position string
	_, err := paging.Read(request{token: token}, &position)
	require.NoError(t, err)
	require.Equal(t, "José/李", position)

	page, token = paging.Cut(names, 3, itself)
	require.Equal(t, names, page)
	require.Empty(t, token)
}

func encode(text string) string { return base64.RawURLEncoding.EncodeToString([]byte(text)) }

func TestBadTokens(t *testing.T) {
	for _, token := range []string{"?", encode(`"cut`), encode(`7`), encode(`"\u0000"`), encode(`null`)} {
		_, err := paging.Read(request{token: token}, new(string))
		require.True(t, refusal.BadPageToken.Matches(err), token)
	}
}

type position struct {
	Value float64
	Line  int32
	ID    string
}

func TestATokenOfAnotherListIsRefused(t *testing.T) {
	type other struct{ Time, ID string }
	_, token := paging.Cut(make([]other, 2), 1, func(o other) other { return o })
	_, err := paging.Read(request{token: token}, new(position))
	require.True(t, refusal.BadPageToken.Matches(err))
}

func FuzzRead(f *testing.F) {
	for _, text := range []string{
		`{"Value":1581.93,"Line":7,"ID":"José"}`, `{"Value":5e-324,"Line":-1,"ID":"\u003c"}`,
		`{"Value":1e999,"Line":0,"ID":""}`, `{"Value":0,"Line":0,"ID":"\u0000"}`, `{"Value":0,"Line":0,"ID":"\ud800"}`, `{}`,
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var read position
		if _, err := paging.Read(request{token: encode(text)}, &read); err != nil || text == "" {
			require.Equal(t, text != "", refusal.BadPageToken.Matches(err))
			return
		}
		require.True(t, utf8.ValidString(read.ID))
		require.NotContains(t, read.ID, "\x00")
		_, token := paging.Cut([]position{read, {}}, 1, func(p position) position { return p })
		require.Equal(t, encode(text), token, "only what Cut writes is read")
	})
}
