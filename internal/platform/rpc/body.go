package rpc

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"

	"github.com/corazones-online/corazones/internal/platform/refusal"
)

// MaxRequest is the size of the largest request, both as it is sent and once it is decompressed.
const MaxRequest = 64 << 10

// Refusals for requests that cannot be read.
var (
	ErrTooLarge  = refusal.RequestTooLarge.New("The request is larger than 64 KiB; send less.")
	ErrMalformed = refusal.BadRequest.New("The request is not a valid message for this call; check its type, and that its text is UTF-8.")

	errNoFrame      = refusal.BadRequest.New("The request needs its frame: a zero byte, then its length in four bytes, then the message.")
	errTruncated    = refusal.BadRequest.New("The request is shorter than it says, or its encoding is broken; check its length.")
	errExtraMessage = refusal.BadRequest.New("This call takes one message, and more came after it; check the length in its frame.")
	errNotGzip      = refusal.BadRequest.New("The request is marked as compressed; name gzip in the encoding header, and send valid gzip.")
)

// Body reads a call's requests, in every protocol. grpc-go and connect-go could, but both answer a broken
// frame with INTERNAL and give no reason for one that is too large; connect-go also inflates all of it, and
// grpc-go keeps an object for each piece that a message arrives in, even a single byte.
type Body struct {
	Reader io.Reader
	// Gzip says that the call's headers name that encoding.
	Gzip bool
	// Bare is a unary Connect request, which has no frame. Length is then its size, or -1 if it is not known.
	Bare   bool
	Length int64
	// Many allows more than one request.
	Many bool

	prefix              [5]byte // a frame's: whether it is compressed, and its length
	havePrefix, readAny bool
}

// Size waits for the next request to begin, and returns the most bytes that it can have.
func (b *Body) Size() (int, error) {
	size := b.Length
	if !b.Bare {
		if err := b.readPrefix(); err != nil {
			return 0, err
		}
		size = int64(binary.BigEndian.Uint32(b.prefix[1:]))
	}
	switch {
	case size > MaxRequest:
		return 0, ErrTooLarge
	case size < 0:
		return MaxRequest, nil
	}
	return int(size), nil
}

func (b *Body) readPrefix() error {
	if b.havePrefix {
		return nil
	}
	switch _, err := io.ReadFull(b.Reader, b.prefix[:]); {
	case errors.Is(err, io.EOF) && (b.readAny || b.Many):
		return io.EOF
	case err != nil, b.prefix[0] > 1:
		return errNoFrame
	}
	b.havePrefix = true
	return nil
}

// Next returns the next request as it was sent, or io.EOF after the last.
func (b *Body) Next() ([]byte, error) {
	size, err := b.Size()
	if err != nil {
		return nil, err
	}
	if b.Bare {
		return readAll(b.Reader, errTruncated)
	}
	b.havePrefix, b.readAny = false, true
	message := make([]byte, size)
	if _, err := io.ReadFull(b.Reader, message); err != nil {
		return nil, errTruncated
	}
	return message, nil
}

// End waits for the client to finish sending, which it must do after a call's only request.
func (b *Body) End() error {
	if _, err := io.ReadFull(b.Reader, make([]byte, 1)); !errors.Is(err, io.EOF) {
		return errExtraMessage
	}
	return nil
}

// Unpack decompresses what Next returned, if need be. It comes after End, or a client could send a few bytes
// and have us hold many while it stalls.
func (b *Body) Unpack(message []byte) ([]byte, error) {
	switch compressed := b.prefix[0] == 1 || b.Bare && b.Gzip; {
	case !compressed || len(message) == 0:
		return message, nil
	case !b.Gzip:
		return nil, errNotGzip
	}
	reader, err := gzip.NewReader(bytes.NewReader(message))
	if err != nil {
		return nil, errNotGzip
	}
	return readAll(reader, errNotGzip)
}

// readAll stops at the first byte past MaxRequest.
func readAll(r io.Reader, ifBroken error) ([]byte, error) {
	message, err := io.ReadAll(io.LimitReader(r, MaxRequest+1))
	switch {
	case len(message) > MaxRequest:
		return nil, ErrTooLarge
	case err != nil:
		return nil, ifBroken
	}
	return message, nil
}
