package gateway

import (
	"cmp"
	"sync"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/corazones-online/corazones/internal/platform/quota"
	"github.com/corazones-online/corazones/internal/platform/rpc"
)

// socketExchange is an rpc.Exchange on a socket. Its request has arrived whole before the call begins.
type socketExchange struct {
	socket    *socket
	id        uint32
	streaming bool
	request   []byte
	upload    *quota.Slot // counts a large request until the call does
	response  []byte      // of a unary call, which goes out with its end

	mu      sync.Mutex
	sending bool
	refusal error // from Abort
}

func (x *socketExchange) Size() (int, error) {
	if len(x.request) > rpc.MaxRequest {
		return 0, rpc.ErrTooLarge
	}
	return len(x.request), nil
}

func (x *socketExchange) Receive(request any) error {
	x.upload.Release()
	data := x.request
	if x.request = nil; proto.Unmarshal(data, request.(proto.Message)) != nil {
		return rpc.ErrMalformed
	}
	return nil
}

func (x *socketExchange) Send(response any) (err error) {
	if !x.streaming {
		x.response, err = proto.Marshal(response.(proto.Message))
		return err
	}
	frame, err := streamFrame(x.id, response.(proto.Message))
	defer frame.free()
	if err = cmp.Or(err, x.setSending(true)); err == nil {
		err = x.socket.send(frame)
	}
	return cmp.Or(x.setSending(false), err)
}

// setSending also returns the refusal, if the call has been aborted.
func (x *socketExchange) setSending(sending bool) error {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.sending = sending
	return x.refusal
}

// Abort cannot take back a frame that is half written. If the client does not read it soon, the socket goes.
func (x *socketExchange) Abort(refusal error) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.refusal = cmp.Or(x.refusal, refusal); x.sending {
		time.AfterFunc(abortGrace, x.dropIfSending)
	}
}

func (x *socketExchange) dropIfSending() {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.sending {
		x.socket.conn.drop()
	}
}
