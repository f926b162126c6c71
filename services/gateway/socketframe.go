package gateway

import (
	"sync"

	"google.golang.org/protobuf/proto"

	socketv1 "github.com/corazones-online/corazones/pkg/api/socket/v1"
)

// outFrame is a frame for a socket, with room to encode it. Those of streams are reused, so that sending a
// message allocates nothing: during a collection Go has every goroutine that allocates do a share of it, and on a full
// server those shares hold up the moves.
type outFrame struct {
	socketv1.ServerFrame
	encoded []byte
}

var outFrames = sync.Pool{New: func() any { return new(outFrame) }}

// streamFrame returns the frame of a stream's message, to be freed once it is written.
func streamFrame(callID uint32, response proto.Message) (f *outFrame, err error) {
	f = outFrames.Get().(*outFrame)
	f.CallId = callID
	f.Response, err = proto.MarshalOptions{}.MarshalAppend(f.Response[:0], response)
	return f, err
}

// free keeps only a small frame, since the next may be held up by its client, and is counted by its message.
func (f *outFrame) free() {
	if cap(f.Response) <= smallFrame {
		outFrames.Put(f)
	}
}

func (f *outFrame) encode() (_ []byte, err error) {
	f.encoded, err = proto.MarshalOptions{}.MarshalAppend(f.encoded[:0], &f.ServerFrame)
	return f.encoded, err
}
