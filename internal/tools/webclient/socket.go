package webclient

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/coder/websocket"
	statuspb "google.golang.org/genproto/googleapis/rpc/status"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	socketv1 "github.com/corazones-online/corazones/pkg/api/socket/v1"
)

const (
	// maxUnread is how many frames a call may leave unread, before all the socket's calls wait for it.
	maxUnread = 64
	// maxFrame is grpc-go's limit on a message.
	maxFrame = 4 << 20
)

func errClosed(cause error) error {
	return status.Errorf(codes.Unavailable, "the WebSocket has closed: %v", cause)
}

// Socket is one WebSocket. It is a grpc.ClientConnInterface, for unary calls and server streams.
type Socket struct {
	ws      *websocket.Conn
	lastID  atomic.Uint32
	calls   sync.Map    // of *inbox, by id
	retired atomic.Bool // it is closed, or about to be
	closed  chan struct{}
	cause   error // of that
}

type inbox struct {
	frames    chan *socketv1.ServerFrame
	abandoned <-chan struct{}
}

// DialSocket opens a socket to the site at url.
func DialSocket(ctx context.Context, url string, through *http.Client) (*Socket, error) {
	ws, _, err := websocket.Dial(ctx, url+"/socket", &websocket.DialOptions{HTTPClient: through}) //nolint:bodyclose // Dial closes it
	if err != nil {
		return nil, unavailable(ctx, err)
	}
	ws.SetReadLimit(maxFrame)
	s := &Socket{ws: ws, closed: make(chan struct{})}
	go s.read()
	return s, nil
}

// Close fails the calls that are open.
func (s *Socket) Close() {
	s.retired.Store(true)
	_ = s.ws.CloseNow()
}

func (s *Socket) usable() bool { return s != nil && !s.retired.Load() }

func (s *Socket) read() {
	defer close(s.closed)
	defer s.Close()
	for {
		frame := new(socketv1.ServerFrame)
		_, data, err := s.ws.Read(context.Background())
		if s.cause = cmp.Or(err, proto.Unmarshal(data, frame)); s.cause != nil {
			return
		}
		if frame.Closing {
			s.retired.Store(true)
		}
		if call, open := s.calls.Load(frame.CallId); open {
			select {
			case call.(*inbox).frames <- frame:
			case <-call.(*inbox).abandoned:
			}
		}
		if frame.End != nil {
			s.calls.Delete(frame.CallId)
		}
	}
}

// Invoke implements grpc.ClientConnInterface.
func (s *Socket) Invoke(ctx context.Context, method string, request, response any, _ ...grpc.CallOption) error {
	next, err := s.start(ctx, method, request.(proto.Message), 1)
	if err != nil {
		return err
	}
	frame, err := next()
	if err != nil {
		return err
	}
	return proto.Unmarshal(frame.Response, response.(proto.Message))
}

// NewStream implements grpc.ClientConnInterface.
func (s *Socket) NewStream(ctx context.Context, _ *grpc.StreamDesc, method string, _ ...grpc.CallOption) (grpc.ClientStream, error) {
	return &stream{ctx: ctx, open: func(request proto.Message) (receiver, error) {
		next, err := s.start(ctx, method, request, maxUnread)
		return func(into proto.Message) error {
			switch frame, err := next(); {
			case err != nil:
				return err
			case frame.End != nil:
				return io.EOF
			default:
				return proto.Unmarshal(frame.Response, into)
			}
		}, err
	}}, nil
}

// start sends a call, and returns what reads its frames. An end that is not OK is an error.
func (s *Socket) start(ctx context.Context, method string, request proto.Message, unread int) (next func() (*socketv1.ServerFrame, error), _ error) {
	binary, err := proto.Marshal(request)
	if err != nil {
		return nil, err
	}
	id, in := s.lastID.Add(1), &inbox{make(chan *socketv1.ServerFrame, unread), ctx.Done()}
	s.calls.Store(id, in)
	if err := s.send(&socketv1.ClientFrame{CallId: id, Method: method, Authorization: authorization(ctx), Request: binary}); err != nil {
		return nil, errClosed(err)
	}
	keep := context.AfterFunc(ctx, func() { _ = s.send(&socketv1.ClientFrame{CallId: id, Cancel: true}) })
	return func() (*socketv1.ServerFrame, error) {
		frame, err := s.await(ctx, in)
		if err != nil || frame.End == nil {
			return frame, err
		}
		keep()
		var end statuspb.Status
		if err := recode(frame.End, &end); err != nil {
			return nil, err
		}
		return frame, status.ErrorProto(&end)
	}, nil
}

func (s *Socket) await(ctx context.Context, in *inbox) (*socketv1.ServerFrame, error) {
	select {
	case frame := <-in.frames:
		return frame, nil
	case <-ctx.Done():
		return nil, status.FromContextError(ctx.Err()).Err()
	case <-s.closed:
		if len(in.frames) == 0 {
			return nil, errClosed(s.cause)
		}
		return <-in.frames, nil
	}
}

func (s *Socket) send(frame *socketv1.ClientFrame) error {
	data, err := proto.Marshal(frame)
	if err != nil {
		return err
	}
	return s.ws.Write(context.Background(), websocket.MessageBinary, data)
}
