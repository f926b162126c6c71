package rpc_test

import (
	"bytes"
	"errors"
	"io"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/rpc"
)

func FuzzBody(f *testing.F) {
	for _, seed := range []string{"", "{}", "\x00\x00\x00\x00\x01x", "\x01\x00\x00\x00\x02\x1f\x8b", "\x00\xff\xff\xff\xff", "\x00\x00\x00\x00\x00\x00"} {
		f.Add([]byte(seed), false, true, false)
		f.Add([]byte(seed), true, true, false)
	}
	f.Fuzz(func(t *testing.T, sent []byte, bare, gzip, many bool) {
		body := rpc.Body{Reader: bytes.NewReader(sent), Bare: bare, Length: -1, Gzip: gzip, Many: many}
		message, err := body.Next()
		if err == nil {
			message, err = body.Unpack(message)
		}
		switch {
		case err == nil:
			require.LessOrEqual(t, len(message), rpc.MaxRequest)
			require.True(t, gzip || bytes.Contains(sent, message))
		case errors.Is(err, io.EOF):
			require.True(t, many && len(sent) == 0)
		default:
			require.True(t, refusal.BadRequest.Matches(err) || refusal.RequestTooLarge.Matches(err), err)
		}
	})
}
