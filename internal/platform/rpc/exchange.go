package rpc

import (
	"cmp"
	"context"
	"io"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
)

const requestEndWait = 500 * time.Millisecond

// transportStream is what grpc-go's own stream offers beyond grpc.ServerTransportStream. Nothing in the
// public interface can end a call that waits in RecvMsg and still give its client the reason. If an upgrade
// of grpc-go changes these methods, every test that makes a call fails.
type transportStream interface {
	// ReadMessageHeader fills the buffer with the next bytes that the client sent, whatever they are.
	ReadMessageHeader([]byte) error
	RecvCompress() string
	SetSendCompress(string) error
	WriteStatus(*status.Status) error
}

type transportReader struct{ transportStream }

func (r transportReader) Read(buffer []byte) (int, error) {
	if err := r.ReadMessageHeader(buffer); err != nil {
		return 0, err
	}
	return len(buffer), nil
}

// grpcExchange is an Exchange over native gRPC.
type grpcExchange struct {
	stream    grpc.ServerStream
	transport transportStream
	body      Body
	queue     sendQueue

	mu        sync.Mutex
	receiving bool
	refusal   error // from Abort
	closed    bool  // by Abort, and so not by the client
}

func newGRPCExchange(stream grpc.ServerStream, m Method) *grpcExchange {
	transport := grpc.ServerTransportStreamFromContext(stream.Context()).(transportStream)
	x := &grpcExchange{stream: stream, transport: transport}
	x.body = Body{Reader: transportReader{transport}, Gzip: transport.RecvCompress() == "gzip", Many: m.Bidirectional}
	x.queue.init(stream.Context())
	if x.body.Gzip {
		// A compressor takes nearly 1 MiB, and the queue could not follow its copy of a response.
		_ = transport.SetSendCompress(encoding.Identity) // fails only if the call has ended
	}
	return x
}

func (x *grpcExchange) Size() (size int, err error) {
	if err = x.setReceiving(true); err == nil {
		size, err = x.body.Size()
	}
	return size, x.received(err)
}

func (x *grpcExchange) Receive(request any) (err error) {
	var message []byte
	if err = x.setReceiving(true); err == nil {
		message, err = x.body.Next()
	}
	if err == nil && !x.body.Many {
		err = x.awaitEnd()
	}
	if err = x.received(err); err == nil {
		message, err = x.body.Unpack(message)
	}
	if err == nil && proto.Unmarshal(message, request.(proto.Message)) != nil {
		return ErrMalformed
	}
	return err
}

// awaitEnd waits a moment for the client to finish sending, as generated clients do at once. One that does not
// is served too, and anything more that it sends is thrown away, so that the stream does not buffer it.
func (x *grpcExchange) awaitEnd() error {
	ended := make(chan error, 1)
	go func() { // returns with the stream, at the latest
		err := x.body.End()
		if err == nil {
			x.queue.update(func(q *sendQueue) { q.requestEnded = true })
		}
		ended <- err
		if err != nil {
			_, _ = io.Copy(io.Discard, x.body.Reader)
		}
	}()
	select {
	case err := <-ended:
		return err
	case <-time.After(requestEndWait):
		return nil
	}
}

// setReceiving also returns the refusal, if the call has been aborted.
func (x *grpcExchange) setReceiving(receiving bool) error {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.receiving = receiving
	return x.refusal
}

// received keeps a request that was interrupted from passing for a malformed one.
func (x *grpcExchange) received(err error) error {
	if refusal := x.setReceiving(false); refusal != nil || err == nil {
		return refusal
	}
	return cmp.Or(x.stream.Context().Err(), err)
}

func (x *grpcExchange) Send(response any) error {
	for x.queue.full() {
		if err := cmp.Or(x.setReceiving(false), x.stream.Context().Err()); err != nil {
			return err
		}
		select {
		case <-x.queue.changed:
		case <-x.stream.Context().Done():
		}
	}
	message, err := x.queue.add(response.(proto.Message))
	if err != nil {
		return err
	}
	return x.stream.SendMsg(message)
}

func (x *grpcExchange) Abort(refusal error) {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.refusal = cmp.Or(x.refusal, refusal)
	x.queue.wake()
	if x.receiving && x.stream.Context().Err() == nil {
		x.closed = true
		_ = x.transport.WriteStatus(status.Convert(x.refusal)) // fails only if the connection has gone
	}
}

// finish follows the handler. When a client resets a stream grpc-go drops its messages, but does not free
// one that crosses the reset.
func (x *grpcExchange) finish() {
	x.mu.Lock()
	reset := !x.closed && x.stream.Context().Err() != nil
	x.mu.Unlock()
	x.queue.update(func(q *sendQueue) { q.finished, q.dropped = true, reset })
}

// HeaderMemory is about how many bytes a call's headers take for as long as it is open.
func HeaderMemory(ctx context.Context) (size int) {
	const perField = 128
	md, _ := metadata.FromIncomingContext(ctx)
	for name, values := range md {
		for _, value := range values {
			size += perField + len(name) + len(value)
		}
	}
	return size
}
