// Package webclient makes calls to a gateway's HTTP port as the browser client does: on one WebSocket once there is
// a stream, and as gRPC-Web over HTTP/1.1 before that or without a socket.
package webclient

import (
	"context"
	"crypto/tls"
	"io"
	"net/http"
	"strings"
	"sync"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
)

// connectionsPerHost is a browser's limit.
const connectionsPerHost = 6

// Client is one page's connections. It is a grpc.ClientConnInterface, for unary calls and server streams.
type Client struct {
	url       string
	http      *http.Client
	useSocket bool

	mu     sync.Mutex
	socket *Socket
}

// New returns a client of the port at addr. secure may be nil.
func New(addr string, secure *tls.Config, useSocket bool) *Client {
	url := "http://" + addr
	if secure != nil {
		url = "https://" + addr
	}
	return &Client{url: url, useSocket: useSocket, http: &http.Client{
		Transport: &http.Transport{TLSClientConfig: secure, MaxIdleConnsPerHost: connectionsPerHost},
	}}
}

// Get fetches a file of the site, and throws it away.
func (c *Client) Get(ctx context.Context, path string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.url+path, nil)
	if err != nil {
		return err
	}
	response, err := c.http.Do(request)
	if err != nil {
		return unavailable(ctx, err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return status.Errorf(codes.Unimplemented, "GET %s: %s", path, response.Status)
	}
	_, err = io.Copy(io.Discard, response.Body)
	return unavailable(ctx, err)
}

// CloseIdle closes the HTTP connections that have no call, as the server would in the end.
func (c *Client) CloseIdle() { c.http.CloseIdleConnections() }

// Close closes the socket too. A later stream opens another.
func (c *Client) Close() {
	c.CloseIdle()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.socket != nil {
		c.socket.Close()
	}
}

// Invoke implements grpc.ClientConnInterface.
func (c *Client) Invoke(ctx context.Context, method string, request, response any, options ...grpc.CallOption) error {
	c.mu.Lock()
	socket := c.socket
	c.mu.Unlock()
	if socket.usable() {
		return socket.Invoke(ctx, method, request, response, options...)
	}
	return c.invokeWeb(ctx, method, request.(proto.Message), response.(proto.Message))
}

// NewStream implements grpc.ClientConnInterface. Unlike the page it does not fall back, which would hide what is measured.
func (c *Client) NewStream(ctx context.Context, desc *grpc.StreamDesc, method string, options ...grpc.CallOption) (_ grpc.ClientStream, err error) {
	if !c.useSocket {
		return &stream{ctx: ctx, open: func(request proto.Message) (receiver, error) { return c.openWeb(ctx, method, request) }}, nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.socket.usable() {
		if c.socket, err = DialSocket(ctx, c.url, c.http); err != nil {
			return nil, err
		}
	}
	return c.socket.NewStream(ctx, desc, method, options...)
}

// A receiver reads a stream's next message, or returns io.EOF.
type receiver func(proto.Message) error

// stream shows a server stream to generated code, which sends its request before it reads.
type stream struct {
	ctx     context.Context
	open    func(request proto.Message) (receiver, error)
	receive receiver
}

func (s *stream) SendMsg(request any) error {
	var err error
	if s.receive, err = s.open(request.(proto.Message)); err != nil {
		s.receive = func(proto.Message) error { return err } // where grpc-go reports it too
	}
	return nil
}

func (s *stream) RecvMsg(message any) error  { return s.receive(message.(proto.Message)) }
func (s *stream) Context() context.Context   { return s.ctx }
func (*stream) Header() (metadata.MD, error) { return nil, nil }
func (*stream) Trailer() metadata.MD         { return nil }
func (*stream) CloseSend() error             { return nil }

func authorization(ctx context.Context) string {
	headers, _ := metadata.FromOutgoingContext(ctx)
	return strings.Join(headers.Get("authorization"), "")
}

// unavailable turns a failure of the network into the status that grpc-go would give.
func unavailable(ctx context.Context, err error) error {
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return status.FromContextError(ctx.Err()).Err()
	}
	return status.Error(codes.Unavailable, err.Error())
}
