package paging_test

import (
	"encoding/base64"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/paging"
	"github.com/corazones-online/corazones/internal/refusal"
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

func TestBadTokens(t *testing.T) {
	encode := func(text string) string { return base64.RawURLEncoding.EncodeToString([]byte(text)) }
	for _, token := range []string{"?", encode(`"cut`), encode(`7`), encode(`"\u0000"`)} {
		_, err := paging.Read(request{token: token}, new(string))
		require.True(t, refusal.BadPageToken.Matches(err), token)
	}
}
