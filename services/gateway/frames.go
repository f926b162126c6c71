package gateway

import (
	"encoding/binary"

	"golang.org/x/net/http2"
)

// frameScanner follows what a client sends, just far enough to see HTTP/2 streams open.
type frameScanner struct {
	prefaceRead int // bytes of the preface
	notHTTP2    bool

	header [9]byte
	filled int
	skip   int // bytes of payload
}

// newStreams takes the next bytes, and returns how many streams they may open. Trailers count too: to tell
// them apart takes the server's own view of which streams exist.
func (s *frameScanner) newStreams(data []byte) (opened int) {
	for len(data) > 0 && !s.notHTTP2 {
		n := 1
		switch {
		case s.prefaceRead < len(http2.ClientPreface):
			s.notHTTP2 = data[0] != http2.ClientPreface[s.prefaceRead]
			s.prefaceRead++
		case s.skip > 0:
			n = min(s.skip, len(data))
			s.skip -= n
		default:
			n = copy(s.header[s.filled:], data)
			if s.filled += n; s.filled == len(s.header) && s.endHeader() {
				opened++
			}
		}
		data = data[n:]
	}
	return opened
}

// endHeader reads a frame's length, and reports whether it carries headers.
func (s *frameScanner) endHeader() bool {
	s.filled, s.skip = 0, int(binary.BigEndian.Uint32(s.header[:])>>8)
	return http2.FrameType(s.header[3]) == http2.FrameHeaders
}
