package gateway

import (
	"bytes"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/net/http2"
)

func FuzzFrameScanner(f *testing.F) {
	f.Add([]byte{}, uint8(0))
	f.Add([]byte{0, 0, 0, 1, 4, 0, 0, 0, 99}, uint8(6)) // a payload that looks like a frame
	f.Fuzz(func(t *testing.T, payload []byte, piece uint8) {
		sent := bytes.NewBufferString(http2.ClientPreface)
		framer := http2.NewFramer(sent, nil)
		for _, stream := range []uint32{1, 1 << 30, 3} { // a wild number hides none of those after it
			require.NoError(t, framer.WriteRawFrame(http2.FrameHeaders, 0, stream, payload))
			require.NoError(t, framer.WriteRawFrame(http2.FrameData, 0, stream+100, payload))
		}
		for start, want := range map[string]int{"": 3, "POST / HTTP/1.1\r\n": 0} {
			var scanner frameScanner
			opened := 0
			for data := range slices.Chunk(append([]byte(start), sent.Bytes()...), 1+int(piece)) {
				opened += scanner.newStreams(data)
			}
			require.Equal(t, want, opened)
		}
	})
}
