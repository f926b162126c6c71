package gateway

import (
	"cmp"
	"sync"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/corazones-online/corazones/internal/platform/rpc"
)

// exchange is an rpc.Exchange over HTTP. It reads the request itself, and connect-go writes the response.
type exchange struct {
	response *response
	body     rpc.Body
	codec    codec
	send     func(*frame) error

	mu      sync.Mutex
	state   exchangeState
	refusal error // from Abort
}

type exchangeKey struct{}

type exchangeState int

const (
	working exchangeState = iota
	receiving
	sending
)

// enter also returns the refusal, if the call has been aborted.
func (x *exchange) enter(state exchangeState) error {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.state = state
	return x.refusal
}

func (x *exchange) Size() (size int, err error) {
	if err = x.enter(receiving); err == nil {
		size, err = x.body.Size()
	}
	return size, cmp.Or(x.enter(working), err)
}

func (x *exchange) Receive(request any) (err error) {
	var body []byte
	if err = x.enter(receiving); err == nil {
		body, err = x.body.Next()
	}
	if err == nil {
		err = x.body.End()
	}
	if err = cmp.Or(x.enter(working), err); err == nil {
		body, err = x.body.Unpack(body)
	}
	if err != nil {
		return err
	}
	x.response.Header().Del("Connection") // the body is all in, so the connection can be used again
	return x.codec.decode(body, request.(proto.Message))
}

func (x *exchange) Send(response any) error {
	binary, err := proto.Marshal(response.(proto.Message))
	if err = cmp.Or(err, x.enter(sending)); err == nil {
		x.response.inStream = true
		err = x.send(&frame{binary})
		x.response.inStream = false
	}
	if refusal := x.enter(working); refusal != nil {
		return refusal
	}
	return err
}

func (x *exchange) Abort(refusal error) {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.refusal = cmp.Or(x.refusal, refusal)
	switch x.state {
	case receiving:
		x.response.stopReading()
	case sending:
		time.AfterFunc(abortGrace, x.response.stopWriting)
	case working:
	}
}
