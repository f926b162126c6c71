package gateway

import (
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/coder/websocket"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/corazones-online/corazones/internal/platform/quota"
	"github.com/corazones-online/corazones/internal/platform/rpc"
	socketv1 "github.com/corazones-online/corazones/pkg/api/socket/v1"
)

// A violation closes a socket, and its text is the reason that the client is given.
type violation string

func (v violation) Error() string { return string(v) }

const (
	errNotAFrame violation = "Each message must be a corazones.socket.v1.ClientFrame, in binary."
	errCallID    violation = "A new call needs a call_id that is not zero, and not that of an open call."
)

// socket is a WebSocket on which a client makes many calls at once. Each passes the same steps as on any transport.
type socket struct {
	all            *sockets
	ws             *websocket.Conn
	conn           *connection
	base           context.Context // names the client, for each call
	network, agent string

	// The reader keeps the last call's headers, which the next nearly always shares.
	authorization string
	withHeaders   context.Context

	mu     sync.Mutex
	calls  map[uint32]context.CancelFunc // those whose end has not been sent, by id
	ending int                           // calls whose end is being written
	closed bool
}

// serve reads frames until the socket closes, and then cancels its calls.
func (s *socket) serve() {
	defer s.close()
	err := s.send(new(outFrame))
	for err == nil {
		err = s.next()
	}
	s.cancelCalls()
	if reason, ok := errors.AsType[violation](err); ok {
		s.sayGoodbye(websocket.StatusPolicyViolation, string(reason))
	}
}

// sayGoodbye closes the socket with a status. The library would wait for as long as the client kept sending.
func (s *socket) sayGoodbye(code websocket.StatusCode, reason string) {
	defer time.AfterFunc(abortGrace, s.conn.drop).Stop()
	_ = s.ws.Close(code, reason)
}

func (s *socket) cancelCalls() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, cancel := range s.calls {
		cancel()
	}
}

// close waits for nothing, not even for TLS to say goodbye.
func (s *socket) close() {
	_ = s.conn.Close()
	_ = s.ws.CloseNow()
}

func (s *socket) closeIfIdle() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.calls) == 0 && s.ending == 0 && !s.closed {
		s.closed = true
		go s.sayGoodbye(websocket.StatusGoingAway, "This server is stopping.")
	}
}

// next waits for a frame, and starts or cancels its call.
func (s *socket) next() error {
	kind, message, err := s.ws.Reader(s.base)
	if err != nil {
		return err
	}
	data, upload, err := s.read(message)
	frame := new(socketv1.ClientFrame)
	if err == nil && (kind != websocket.MessageBinary || proto.Unmarshal(data, frame) != nil) {
		err = errNotAFrame
	}
	if err != nil {
		upload.Release()
		return err
	}
	s.conn.pace()
	if !frame.Cancel {
		return s.start(frame, upload)
	}
	upload.Release()
	s.mu.Lock()
	defer s.mu.Unlock()
	if cancel := s.calls[frame.CallId]; cancel != nil {
		cancel()
	}
	return nil
}

// read takes in a message that has begun to arrive. A large one comes with the slot that counts its memory.
func (s *socket) read(message io.Reader) (data []byte, upload *quota.Slot, err error) {
	defer s.dropAfter(uploadTime, uploadTimeLimit).Stop()
	if data, err = io.ReadAll(io.LimitReader(message, smallFrame)); err != nil || len(data) < smallFrame {
		return data, nil, err
	}
	upload = s.conn.payer(s.network).wait(2*maxFrame, s.conn.drop) // as it is read, and once decoded
	rest, err := io.ReadAll(message)
	if errors.Is(err, websocket.ErrMessageTooBig) {
		s.all.limits.hit(requestSizeLimit)
	}
	return append(data, rest...), upload, err
}

// start serves a call in a goroutine of its own, or refuses it before the next frame is read.
func (s *socket) start(frame *socketv1.ClientFrame, upload *quota.Slot) error {
	id := frame.CallId
	m, known := s.all.methods[frame.Method]
	ctx, cancel := context.WithCancel(s.headers(frame.Authorization))
	x := &socketExchange{socket: s, id: id, streaming: m.Streaming, request: frame.Request, upload: upload}
	switch full, err := s.enter(id, cancel); {
	case err != nil:
		cancel()
		upload.Release()
		return err
	case full:
		s.all.limits.hit(socketCallsLimit)
		s.finish(x, errTooManyCalls)
	case len(frame.Authorization) > rpc.MaxHeaders:
		s.finish(x, rpc.ErrTooLarge)
	case !known:
		s.finish(x, rpc.ErrNoSuchMethod)
	default:
		go func() { s.finish(x, m.Serve(ctx, x)) }()
	}
	return nil
}

// headers returns the context from which the steps read a call's token.
func (s *socket) headers(authorization string) context.Context {
	if s.withHeaders != nil && authorization == s.authorization {
		return s.withHeaders
	}
	ctx := metadata.NewIncomingContext(s.base, metadata.MD{"authorization": {authorization}, "user-agent": {s.agent}})
	if len(authorization) < smallFrame { // no limit would count a longer one
		s.authorization, s.withHeaders = authorization, ctx
	}
	return ctx
}

// enter adds a call, and reports whether it is one too many.
func (s *socket) enter(id uint32, cancel context.CancelFunc) (full bool, _ error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.closed:
		return false, io.EOF // its answer could not be sent
	case id == 0 || s.calls[id] != nil:
		return false, errCallID
	}
	s.calls[id] = cancel
	return len(s.calls) > callsPerSocket || s.ending > callsPerSocket, nil
}

// finish sends a call's last frame. No step watches that write, so it counts in the connection's backlog.
func (s *socket) finish(x *socketExchange, err error) {
	x.request = nil
	x.upload.Release()
	held := 2 * len(x.response)
	s.mu.Lock()
	if s.ending++; s.ending > 1 { // the first is part of what a connection is reckoned to take
		held += callMemory
	}
	s.calls[x.id]()
	delete(s.calls, x.id) // first, since the client may use the id again as soon as it has the end
	s.mu.Unlock()

	frame := &outFrame{ServerFrame: socketv1.ServerFrame{CallId: x.id, Response: x.response, End: endOf(err)}}
	s.conn.backlog.add(held)
	timer := s.dropAfter(sendTime, sendTimeLimit)
	_ = s.send(frame) // a failure has closed the socket
	timer.Stop()
	s.conn.backlog.add(-held)

	s.mu.Lock()
	s.ending--
	s.mu.Unlock()
	if s.all.closing.Load() {
		s.closeIfIdle()
	}
}

func (s *socket) send(frame *outFrame) error {
	frame.Closing = s.all.closing.Load()
	data, err := frame.encode()
	if err == nil {
		err = s.ws.Write(s.base, websocket.MessageBinary, data)
	}
	if err != nil {
		s.conn.drop()
		s.cancelCalls() // before the reader notices, or this would be logged as a store's failure
	}
	return err
}

func (s *socket) dropAfter(wait time.Duration, limit string) *time.Timer {
	return time.AfterFunc(wait, func() {
		s.all.limits.hit(limit)
		s.conn.drop()
	})
}

func endOf(err error) *socketv1.End {
	s := status.Convert(err).Proto()
	end := &socketv1.End{Code: s.GetCode(), Message: s.GetMessage()}
	for _, detail := range s.GetDetails() {
		end.Details = append(end.Details, &socketv1.Detail{TypeUrl: detail.TypeUrl, Value: detail.Value})
	}
	return end
}
