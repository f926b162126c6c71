// Package paging reads the page_size and page_token of a list call.
package paging

import (
	"bytes"
	"encoding/base64"
	"encoding/json"

	"github.com/corazones-online/corazones/internal/platform/refusal"
)

const (
	defaultSize = 50
	maxSize     = 100
)

// Read returns a request's page size, and decodes its token into position: the sort key at which the
// previous page ended. An empty token leaves position as it is. A token is not signed, so a position
// must be as harmless as any other input.
func Read(request interface {
	GetPageSize() int32
	GetPageToken() string
}, position any,
) (size int, err error) {
	size = int(request.GetPageSize())
	switch {
	case size < 0:
		return 0, refusal.BadRequest.New("page_size cannot be negative; leave it out for %d items.", defaultSize)
	case size == 0:
		size = defaultSize
	}
	if !ReadToken(request.GetPageToken(), position) {
		return 0, refusal.BadPageToken.New("Send next_page_token unchanged, or leave it out to start again.")
	}
	return min(size, maxSize), nil
}

// ReadToken decodes a token as Read does, and reports whether Token could have made it or it is empty.
func ReadToken(token string, position any) bool {
	if token == "" {
		return true
	}
	text, err := base64.RawURLEncoding.DecodeString(token)
	// PostgreSQL cannot compare text that has a NUL in it. Another list's token reads as a blank
	// position, which is written differently.
	return err == nil && !bytes.Contains(text, []byte(`\u0000`)) && json.Unmarshal(text, position) == nil && Token(position) == token
}

// Cut takes up to size+1 items in order, and returns one page of them. If there are more, it also
// returns the token that Read decodes into the position of the page's last item.
func Cut[T, P any](items []T, size int, position func(T) P) (page []T, nextToken string) {
	if len(items) <= size {
		return items, ""
	}
	return items[:size], Token(position(items[size-1]))
}

// Token writes a position as text.
func Token(position any) string {
	text, err := json.Marshal(position)
	if err != nil {
		panic(err) // positions are made of strings and finite numbers
	}
	return base64.RawURLEncoding.EncodeToString(text)
}
